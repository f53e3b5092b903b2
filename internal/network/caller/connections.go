package caller

import (
	"net"
	"net/http"
	"sync"

	"github.com/tickhall/tickhall/internal/network/quota"
)

// Connections counts each address's connections, from the moment that they are accepted until they close or become sockets.
type Connections struct {
	// Proxies may have any number.
	Proxies Proxies
	// Slots is nil for no limit.
	Slots *quota.Slots
	// counted has the address of each connection that holds a slot.
	counted sync.Map
}

// leastConnections lets an address with a low limit of sockets still get far enough to be told of that limit.
const leastConnections = 64

// SlotsFor returns the Slots that go with a limit of sockets.
func SlotsFor(sockets int) *quota.Slots { return quota.NewSlots(max(sockets, leastConnections)) }

// Note takes each change of state of an http.Server. It closes a connection that is over the limit, and reports that.
func (c *Connections) Note(conn net.Conn, state http.ConnState) (refused bool) {
	switch state {
	case http.StateNew:
		peer := parseHop(conn.RemoteAddr().String())
		switch address := keyOf(peer); {
		case c.Proxies.trusts(peer):
		case c.Slots.Take(address):
			c.counted.Store(conn, address)
		default:
			_ = conn.Close()
			return true
		}
	case http.StateHijacked, http.StateClosed:
		if address, counted := c.counted.LoadAndDelete(conn); counted {
			c.Slots.Release(address.(string))
		}
	}
	return false
}
