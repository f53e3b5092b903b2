package uplink

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	saves        prometheus.Counter
	writes       *prometheus.CounterVec
	writeSeconds prometheus.Histogram
	leases       prometheus.Gauge
}

func newMetrics(registerer prometheus.Registerer) metrics {
	with := promauto.With(registerer)
	return metrics{
		saves: with.NewCounter(prometheus.CounterOpts{
			Name: "tickhall_saves_total", Help: "Players' saves that were stored.",
		}),
		writes: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tickhall_save_writes_total", Help: "Writes of a room's saves, by result: stored, retried or refused.",
		}, []string{"result"}),
		writeSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "tickhall_save_write_seconds", Help: "Time taken by one write of a room's saves.",
		}),
		leases: with.NewGauge(prometheus.GaugeOpts{
			Name: "tickhall_leases", Help: "Saves that this server holds or is asking for.",
		}),
	}
}
