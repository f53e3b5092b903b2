package session_test

import (
	"crypto/tls"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/tickhall/tickhall/gateway"
	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/testkit"
)

// behindGateway returns a real gateway, whose directory has only the rig's hub, which takes nothing but trunks.
func (r *rig) behindGateway() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /trunk", r.hub.ServeTrunk)
	r.trunks = httptest.NewUnstartedServer(routes)
	r.trunks.Config.ConnState = r.noteTrunk
	r.trunks.Start()
	r.t.Cleanup(r.trunks.Close)
	door, err := gateway.New(gateway.Config{
		LocalAuthserver: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(map[string]string{"address": r.trunks.URL})
		}),
		Key: strings.Repeat("k", 32), Limits: gateway.Limits{NoRateLimits: true}, Logger: slog.New(slog.DiscardHandler), Metrics: r.metrics,
	})
	testkit.Must(r.t, err)
	r.t.Cleanup(door.Close)
	return door
}

// startTLS listens as package cli does.
func (r *rig) startTLS(server *httptest.Server) {
	files, err := testkit.WriteCertificate(r.t.TempDir())
	testkit.Must(r.t, err)
	certificate, err := tls.LoadX509KeyPair(files.Path, files.KeyPath)
	testkit.Must(r.t, err)
	server.Listener = socket.NewTLSListener(server.Listener, &tls.Config{Certificates: []tls.Certificate{certificate}})
	server.Start()
	server.URL, r.dialer.TLSClientConfig = strings.Replace(server.URL, "http", "https", 1), &tls.Config{RootCAs: files.Roots}
}

func (r *rig) batchedSockets() float64 {
	return r.metric("tickhall_play_batched_sockets") + r.metric("tickhall_gateway_batched_sockets")
}
