package gateway

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	operations         *prometheus.CounterVec
	seconds            *prometheus.HistogramVec
	refusals           *prometheus.CounterVec
	listeners          prometheus.Gauge
	sockets, proxied   prometheus.Gauge
	bytesUp, bytesDown prometheus.Counter
}

func newMetrics(registry prometheus.Registerer) metrics {
	add := promauto.With(registry)
	bytes := add.NewCounterVec(prometheus.CounterOpts{
		Name: "tickhall_gateway_relayed_bytes_total", Help: "Bytes passed between players and game servers.",
	}, []string{"to"})
	return metrics{
		operations: add.NewCounterVec(prometheus.CounterOpts{
			Name: "tickhall_gateway_operations_total", Help: "Operations, by their outcome: ok or an error code.",
		}, []string{"operation", "code"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tickhall_gateway_operation_seconds", Help: "How long operations take.",
		}, []string{"operation"}),
		refusals: add.NewCounterVec(prometheus.CounterOpts{
			Name: "tickhall_gateway_refusals_total", Help: "Sockets and requests that were ended outside an operation.",
		}, []string{"code"}),
		sockets:   add.NewGauge(prometheus.GaugeOpts{Name: "tickhall_gateway_sockets", Help: "Open gateway sockets."}),
		listeners: add.NewGauge(prometheus.GaugeOpts{Name: "tickhall_gateway_listeners", Help: "Gateway sockets that get pushes."}),
		proxied:   add.NewGauge(prometheus.GaugeOpts{Name: "tickhall_gateway_relays", Help: "Play sockets being proxied."}),
		bytesUp:   bytes.WithLabelValues("server"), bytesDown: bytes.WithLabelValues("player"),
	}
}

func (g *Server) watchTrunks(registry prometheus.Registerer) {
	gauge := func(name, help string, read func() int) {
		promauto.With(registry).NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("tickhall_gateway_trunks", "Open trunks to game servers.", g.trunks.Len)
	gauge("tickhall_gateway_batched_sockets", "Play sockets on trunks that are read in batches.", g.trunks.Batched)
}
