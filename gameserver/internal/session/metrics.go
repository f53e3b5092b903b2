package session

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	sentBytes, receivedBytes, skipped, resumes, silent prometheus.Counter

	goodbyes *prometheus.CounterVec
	latency  prometheus.Histogram
}

func newMetrics(registerer prometheus.Registerer, hub *Hub) *metrics {
	with := promauto.With(registerer)
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	gauge := func(name, help string, read func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("tickhall_players", "Players on this server, with those who may still resume.", hub.Players)
	gauge("tickhall_play_batched_sockets", "Play sockets that are read in batches.", hub.poller.Len)
	gauge("tickhall_play_trunks", "Open trunks from gateways.", func() int {
		hub.mu.Lock()
		defer hub.mu.Unlock()
		return len(hub.trunks)
	})
	gauge("tickhall_play_sockets", "Open play sockets.", func() int {
		hub.mu.Lock()
		defer hub.mu.Unlock()
		return hub.sockets
	})
	return &metrics{
		sentBytes:     counter("tickhall_play_sent_bytes_total", "Payload bytes sent on play sockets."),
		receivedBytes: counter("tickhall_play_received_bytes_total", "Payload bytes received on play sockets."),
		skipped:       counter("tickhall_play_skipped_snapshots_total", "Snapshots not sent to a client that was behind or away."),
		resumes:       counter("tickhall_play_resumes_total", "Sessions that went on over a new socket."),
		silent:        counter("tickhall_play_silent_links_total", "Play sockets closed because nothing came."),
		goodbyes: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tickhall_play_goodbyes_total", Help: "Play sockets refused or ended by the server, by code.",
		}, []string{"code"}),
		latency: with.NewHistogram(prometheus.HistogramOpts{
			Name: "tickhall_play_latency_seconds", Help: "One-way latency, as each client states it with each ping.",
			Buckets: prometheus.ExponentialBuckets(0.005, 2, 9),
		}),
	}
}
