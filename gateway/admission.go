package gateway

import (
	"net"
	"net/http"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

func (g *Server) address(r *http.Request) string {
	if g.proxies.Overlooked(r) {
		g.proxyLog.Do(func() {
			g.log.Warn("X-Forwarded-For came from a proxy that is not trusted, so all its players share one rate limit; add it to --trusted-proxies",
				"proxy", r.RemoteAddr)
		})
	}
	address, claimed := g.proxies.Address(r)
	if g.crowds.Note(address, claimed, time.Now()) {
		g.proxyLog.Do(func() {
			g.log.Warn("many clients come through one address, and share its rate limits; if it is your proxy or CDN, add it to --trusted-proxies",
				"address", address)
		})
	}
	return address
}

// admit lets in a socket of either kind. The caller must release it when it ends.
func (g *Server) admit(r *http.Request, address string) (release func(), err error) {
	if err := g.checkOrigin(r); err != nil {
		return nil, err
	}
	if err := g.requests.spend(address); err != nil {
		return nil, err
	}
	g.entering.RLock()
	defer g.entering.RUnlock()
	if g.stopping.Err() != nil {
		return nil, shuttingDown()
	}
	if !g.sockets.Take(address) {
		return nil, g.tooManySockets()
	}
	g.open.Add(1)
	return func() {
		g.sockets.Release(address)
		g.open.Done()
	}, nil
}

// ConnState is for the field of that name of the http.Server. It counts each address's connections from the moment
// that they are accepted until they close or become sockets, and closes those over Limits.Sockets,
// or over 64 if that is more. A trusted proxy may have any number.
func (g *Server) ConnState(conn net.Conn, state http.ConnState) {
	if g.connections.Note(conn, state) {
		_ = g.refused(g.tooManySockets()) // Only for the metrics: there is no request to answer yet.
	}
}

func (g *Server) tooManySockets() *fault.Error {
	return fault.RateLimited.New("your address has %d sockets open, which is the limit; close one", g.limits.Sockets).After(goodbyeWait)
}

func (g *Server) checkOrigin(r *http.Request) error {
	origin := r.Header.Get("Origin")
	if g.origins.Allow(origin) {
		return nil
	}
	origin = origin[:min(len(origin), 200)]
	if g.strangerLog.Take("origin", 1, time.Now()) == 0 {
		g.log.Warn("refused a web page; if it is yours, add it to --allowed-origins", "origin", origin)
	}
	return fault.OriginRefused.New("pages from %q may not use this server; its operator can add that to --allowed-origins", origin)
}

// forBrowsers answers a page's preflight, and refuses the origins that are not allowed.
func (g *Server) forBrowsers(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		if r.Method == http.MethodOptions {
			w.Header().Set("Access-Control-Allow-Headers", "Authorization, *")
			w.Header().Set("Access-Control-Max-Age", "7200")
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err := g.checkOrigin(r); err != nil {
			g.refused(err).Write(w)
			return
		}
		next(w, r)
	}
}

// refused counts a refusal, and returns what the client is told of it.
func (g *Server) refused(err error) *fault.Error {
	failure := g.explain(err)
	g.metrics.refusals.WithLabelValues(failure.Code).Inc()
	return failure
}
