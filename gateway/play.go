package gateway

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"regexp"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gateway/internal/proxy"
	"github.com/tickhall/tickhall/internal/network/trunk"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// contentHash keeps a request for geometry from naming any other path of a game server.
var contentHash = regexp.MustCompile(`^[0-9A-Za-z_-]{1,128}$`)

// servePlay answers GET /play/<server>.
func (g *Server) servePlay(w http.ResponseWriter, r *http.Request) {
	if !websocket.IsWebSocketUpgrade(r) {
		g.refused(fault.BadRequest.New("this is a play socket; open it as a WebSocket")).Write(w)
		return
	}
	release, err := g.admit(r, g.address(r))
	if err == nil {
		err = g.connectPlayer(w, r, release)
	}
	if err != nil {
		g.turnAway(w, r, err, websocket.BinaryMessage, func(reason *fault.Error) []byte {
			return wire.AppendGoodbye(nil, reason.Code, reason.Message)
		})
	}
}

// connectPlayer calls release when the player's socket ends, or before it returns an error.
func (g *Server) connectPlayer(w http.ResponseWriter, r *http.Request, release func()) error {
	id := r.PathValue("server")
	if server := g.local[id]; server != nil {
		defer release()
		server.ServeHTTP(w, withPath(r, "/"))
		return nil
	}
	address, err := g.servers.Find(r.Context(), id)
	if err != nil {
		release()
		return err
	}
	stream, err := g.trunks.Open(r.Context(), address, r.URL.RawQuery)
	switch {
	case err == nil:
		g.joinTrunk(w, r, stream, release)
	case errors.Is(err, proxy.ErrNoTrunk):
		err = g.pair(w, r, address, release)
	}
	if err != nil {
		release()
		return g.unreachable(r.Context(), id, err)
	}
	return nil
}

// joinTrunk returns at once, which frees the HTTP server's buffers and stack for this player.
func (g *Server) joinTrunk(w http.ResponseWriter, r *http.Request, stream *trunk.Stream, release func()) {
	upgraded, err := g.upgrader.Upgrade(w, r, nil)
	if err != nil {
		stream.Abort()
		release()
		return
	}
	g.metrics.proxied.Inc()
	go func(player net.Conn) {
		g.trunks.Join(player, stream, g.metrics.bytesUp, g.metrics.bytesDown)
		g.metrics.proxied.Dec()
		release()
	}(upgraded.NetConn())
}

// pair gives the player a connection of their own to the game server.
func (g *Server) pair(w http.ResponseWriter, r *http.Request, address *url.URL, release func()) error {
	pair, err := proxy.Open(w, r, address)
	if err != nil {
		return err
	}
	g.metrics.proxied.Inc()
	pair.Start(g.stopping, g.metrics.bytesUp, g.metrics.bytesDown, func() {
		g.metrics.proxied.Dec()
		release()
	})
	return nil
}

// serveGeometry answers GET /play/<server>/levels/<hash>.
func (g *Server) serveGeometry(w http.ResponseWriter, r *http.Request) {
	if err := g.passOnGeometry(w, r); err != nil {
		g.refused(err).Write(w)
	}
}

func (g *Server) passOnGeometry(w http.ResponseWriter, r *http.Request) error {
	id, hash := r.PathValue("server"), r.PathValue("hash")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return fault.WrongMethod.New("geometry is fetched with GET")
	}
	if !contentHash.MatchString(hash) {
		return fault.NotFound.New("that is not a hash; use the one in the WELCOME")
	}
	if err := g.requests.spend(g.address(r)); err != nil {
		return err
	}
	if server := g.local[id]; server != nil {
		server.ServeHTTP(w, withPath(r, "/levels/"+hash))
		return nil
	}
	address, err := g.servers.Find(r.Context(), id)
	if err != nil {
		return err
	}
	(&httputil.ReverseProxy{
		Transport: g.downloads,
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL, p.Out.Host = &url.URL{Scheme: address.Scheme, Host: address.Host, Path: path.Join("/", address.Path, "levels", hash)}, ""
			p.Out.Header = http.Header{"Accept-Encoding": p.In.Header["Accept-Encoding"]}
		},
		ModifyResponse: func(response *http.Response) error {
			response.Header.Del("Access-Control-Allow-Origin") // Browsers refuse two.
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, cause error) { err = g.unreachable(r.Context(), id, cause) },
	}).ServeHTTP(w, r)
	return err
}

func newDownloadTransport() *http.Transport {
	return &http.Transport{
		DialContext:           (&net.Dialer{Timeout: proxy.OpenTimeout}).DialContext,
		ResponseHeaderTimeout: writeTimeout, IdleConnTimeout: 30 * time.Second, DisableCompression: true,
	}
}

func (g *Server) unreachable(ctx context.Context, id string, cause error) error {
	// A game server that is full or stopping says so. Any other fault comes from something that is no game server.
	if fault.Unavailable.Is(cause) || fault.ShuttingDown.Is(cause) {
		if g.strangerLog.Take("refusal", 1, time.Now()) == 0 {
			g.log.Warn("a game server turned a player away", "server", id, "error", cause)
		}
		return fault.From(cause)
	}
	if ctx.Err() == nil && g.strangerLog.Take("server", 1, time.Now()) == 0 {
		g.log.Warn("a game server does not answer; if it runs, check its --advertise-url", "server", id, "error", cause)
	}
	return fault.Unavailable.New("the game server does not answer; join again").After(time.Second)
}

// withPath returns r as the game server would get it on a port of its own.
func withPath(r *http.Request, route string) *http.Request {
	inner := r.WithContext(r.Context())
	inner.URL = &url.URL{Path: route, RawQuery: r.URL.RawQuery}
	return inner
}
