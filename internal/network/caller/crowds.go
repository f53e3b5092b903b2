package caller

import (
	"net/netip"
	"time"

	"github.com/tickhall/tickhall/internal/network/quota"
)

const (
	// crowdSize is how many clients one address may speak for in crowdSpan before it looks like a proxy.
	crowdSize = 4
	crowdSpan = time.Hour
)

// Crowds notices a proxy with a public address that is not trusted, such as a CDN's.
type Crowds struct{ seen, clients *quota.Rate }

// NewCrowds returns a Crowds that has seen nobody.
func NewCrowds() Crowds {
	return Crowds{seen: quota.NewRate(1, crowdSpan), clients: quota.NewRate(crowdSize, crowdSpan)}
}

// Note takes the results of Proxies.Address, and reports whether the address has now spoken for many clients.
func (c Crowds) Note(address string, claimed netip.Addr, now time.Time) bool {
	return claimed.IsValid() && c.seen.Take(address+" "+claimed.String(), 1, now) == 0 && c.clients.Take(address, 1, now) > 0
}
