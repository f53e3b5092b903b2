// Package gateway is the service behind "tickhall gateway". A game gets it
// through package cli; import it only to run it inside a program of your own.
//
// It is the only service that players connect to. It runs the account and room operations, over a socket
// and over POST, and proxies play to game servers. It keeps no state but its
// rate limits, so any number can run side by side.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/go-playground/validator/v10"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/gateway/internal/listeners"
	"github.com/tickhall/tickhall/gateway/internal/proxy"
	"github.com/tickhall/tickhall/gateway/internal/upstream"
	"github.com/tickhall/tickhall/internal/network/caller"
	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Config sets up a Server. It needs Key, and Authservers or LocalAuthserver.
type Config struct {
	// Authservers are URLs such as http://authserver:1911. Calls take turns among them.
	Authservers []string
	// LocalAuthserver is an authserver in this process.
	LocalAuthserver http.Handler
	// Key is the authservers' key for the gateway role.
	Key string
	// LocalGameServers are game servers in this process, by id. They get their
	// players' sockets with no proxy in between.
	LocalGameServers map[string]http.Handler
	// AllowedOrigins are the web pages that may call, such as
	// https://example.com or https://*.example.com. None means all.
	AllowedOrigins []string
	// TrustedProxies are the addresses and networks whose X-Forwarded-For is trusted.
	TrustedProxies []string
	Limits         Limits
	// Logger may be nil, for slog.Default.
	Logger *slog.Logger
	// Metrics may be nil, for none.
	Metrics prometheus.Registerer
}

// Server is a gateway: an http.Handler for a public listener.
type Server struct {
	routes   *http.ServeMux
	log      *slog.Logger
	metrics  metrics
	validate *validator.Validate
	upgrader websocket.Upgrader

	auth    *service.Client
	hub     *listeners.Hub
	servers *upstream.Servers
	local   map[string]http.Handler
	trunks  *proxy.Trunks
	// downloads carries level geometry from game servers.
	downloads *http.Transport

	proxies                      caller.Proxies
	origins                      caller.Origins
	limits                       Limits
	requests, newAccounts, mails allowance
	wrongLogins, wrongCodes      allowance
	sockets                      *quota.Slots
	connections                  caller.Connections
	crowds                       caller.Crowds
	// Strangers can cause these log lines, so they are throttled.
	strangerLog *quota.Rate
	proxyLog    rate.Sometimes

	// entering orders each new socket before or after Close.
	entering sync.RWMutex
	stopping context.Context
	stop     context.CancelFunc
	open     sync.WaitGroup
}

// New returns a Server. No authserver needs to be up yet.
func New(config Config) (*Server, error) {
	log := cmp.Or(config.Logger, slog.Default())
	limits, limitsErr := config.Limits.withDefaults()
	proxies, proxiesErr := caller.ParseProxies(config.TrustedProxies)
	origins, originsErr := caller.ParseOrigins(config.AllowedOrigins)
	auth, authErr := service.NewGatewayClient(config.LocalAuthserver, config.Authservers, config.Key, log)
	if err := errors.Join(limitsErr, proxiesErr, originsErr, authErr); err != nil {
		return nil, fmt.Errorf("gateway: %w", err)
	}
	g := &Server{
		routes: http.NewServeMux(), log: log, metrics: newMetrics(config.Metrics), validate: newValidator(),
		upgrader: websocket.Upgrader{
			ReadBufferSize: 1024, WriteBufferPool: &sync.Pool{}, HandshakeTimeout: writeTimeout,
			CheckOrigin: func(*http.Request) bool { return true }, // admit does, and gives the reason.
		},
		auth: auth, hub: listeners.NewHub(auth), servers: upstream.NewServers(auth), local: config.LocalGameServers, downloads: newDownloadTransport(),
		proxies: proxies, crowds: caller.NewCrowds(), origins: origins, limits: limits,
		connections: caller.Connections{Proxies: proxies},
		requests:    limits.allowance(limits.Requests, "requests"),
		newAccounts: limits.allowance(limits.NewAccounts, "new accounts"),
		wrongLogins: limits.allowance(limits.WrongLogins, "wrong logins"),
		mails:       limits.allowance(limits.Mails, "mails"),
		wrongCodes:  limits.allowance(limits.WrongCodes, "wrong codes"),
		strangerLog: quota.NewRate(20, time.Minute), proxyLog: rate.Sometimes{Interval: time.Hour},
	}
	if !limits.NoRateLimits {
		g.sockets, g.connections.Slots = quota.NewSlots(limits.Sockets), caller.SlotsFor(limits.Sockets)
	}
	g.stopping, g.stop = context.WithCancel(context.Background())
	g.trunks = proxy.NewTrunks(g.stopping, log)
	g.watchTrunks(config.Metrics)
	g.routes.HandleFunc("GET /{$}", g.serveSocket)
	g.routes.HandleFunc("/v1/{operation}", g.forBrowsers(g.servePost))
	g.routes.HandleFunc("GET /play/{server}", g.servePlay)
	g.routes.HandleFunc("GET /play/{server}/{$}", g.servePlay)
	g.routes.HandleFunc("/play/{server}/levels/{hash}", g.forBrowsers(g.serveGeometry))
	g.routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeStatus(w, nil) })
	g.routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) { writeStatus(w, g.ready(r.Context())) })
	g.routes.HandleFunc("/", g.serveUnknown)
	return g, nil
}

// ServeHTTP answers the routes of docs/reference/protocol-gateway.md.
func (g *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// No reply depends on a cookie, so any page may read it. A web export asks for / to learn why its socket failed.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	g.routes.ServeHTTP(w, r)
}

// Close answers the socket requests that have begun, says goodbye, and cuts the
// proxied sockets, whose players resume through another gateway. Stop the http.Server
// first, and any local game servers.
func (g *Server) Close() {
	g.entering.Lock()
	g.stop()
	g.entering.Unlock()
	g.open.Wait()
	g.hub.Close()
	g.auth.Close()
	g.downloads.CloseIdleConnections()
}

func (g *Server) ready(ctx context.Context) error {
	if g.stopping.Err() != nil {
		return shuttingDown()
	}
	if err := g.auth.Ready(ctx); err != nil {
		return fault.Unavailable.New("the gateway is not ready: %s", fault.From(err).Message)
	}
	return nil
}

func writeStatus(w http.ResponseWriter, err error) {
	if err != nil {
		fault.From(err).Write(w)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (g *Server) serveUnknown(w http.ResponseWriter, r *http.Request) {
	failure := fault.NotFound.New("the gateway has nothing at %.80q; a game's URL ends with the port", r.URL.Path)
	if websocket.IsWebSocketUpgrade(r) {
		g.turnAway(w, r, failure, websocket.TextMessage, textGoodbye)
		return
	}
	g.refused(failure).Write(w)
}
