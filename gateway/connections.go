package gateway

import (
	"net"
	"net/http"
)

// ConnState is for the field of that name of the http.Server. It counts each address's connections from the moment
// that they are accepted until they close or become sockets, and closes those over Limits.Sockets.
// A trusted proxy may have any number.
func (g *Server) ConnState(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		address, trusted := g.proxies.Peer(conn.RemoteAddr().String())
		switch {
		case trusted:
		case g.connections.Take(address):
			g.counted.Store(conn, address)
		default:
			_ = g.refused(g.tooManySockets()) // Only for the metrics: there is no request to answer yet.
			_ = conn.Close()
		}
	case http.StateHijacked, http.StateClosed:
		if address, counted := g.counted.LoadAndDelete(conn); counted {
			g.connections.Release(address.(string))
		}
	}
}
