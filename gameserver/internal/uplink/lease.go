package uplink

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Lease is the right to write one account's save. Whoever gets one from Redeem
// must give it to a Ledger's Hold, or call Abandon. It is safe for concurrent
// use, and OnEvict and Abandon do nothing on a nil Lease.
type Lease struct {
	uplink *Uplink
	// id is complete before Redeem returns, and fixed from then on.
	id service.Lease

	mu      sync.Mutex
	taken   bool // by a ledger, or by Abandon
	evicted *fault.Error
	onEvict func(*fault.Error)
	// onGroups is told of the changes after groupsCursor.
	onGroups     func(service.Groups)
	groupsCursor int64
}

// OnEvict sets what to do when the player must leave: after a second login, a
// kick, a ban, a deletion, a logout everywhere, or for maintenance. The function
// must not block. It ends the player with the given goodbye, which leads to
// their last save and the release of the lease. It is called once, from any
// goroutine, and at once if the order has already come.
func (l *Lease) OnEvict(end func(why *fault.Error)) {
	if l == nil {
		return
	}
	l.mu.Lock()
	l.onEvict = end
	why := l.evicted
	l.mu.Unlock()
	if why != nil {
		end(why)
	}
}

// Abandon lets go of a lease whose player was never seated. It never blocks,
// and does nothing once a ledger holds the lease.
func (l *Lease) Abandon() {
	if l != nil && l.take() {
		l.uplink.abandon(l.id)
	}
}

// take reports whether the caller is the first to become answerable for the lease.
func (l *Lease) take() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	first := !l.taken
	l.taken = true
	return first
}

func (l *Lease) evict(why *fault.Error) {
	l.mu.Lock()
	if l.evicted != nil {
		l.mu.Unlock()
		return
	}
	l.evicted = why
	end := l.onEvict
	l.mu.Unlock()
	if end != nil {
		end(why)
	}
}

// newClaim returns a lease that is yet to be asked for. It is known from now
// on, so that an eviction that overtakes the grant finds it.
func (u *Uplink) newClaim() *Lease {
	lease := &Lease{uplink: u, id: service.Lease{Claim: rand.Text()}}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.leases[lease.id.Claim] = lease
	u.metrics.leases.Set(float64(len(u.leases)))
	return lease
}

func (u *Uplink) forget(claim string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.leases, claim)
	u.metrics.leases.Set(float64(len(u.leases)))
}

func (u *Uplink) abandon(lease service.Lease) {
	u.forget(lease.Claim)
	u.mu.Lock()
	u.abandoned[lease.Claim] = lease
	u.mu.Unlock()
	u.abandoning.Raise()
}

// releaseAbandoned tells the authserver of each abandoned lease, until it has heard.
func (u *Uplink) releaseAbandoned() {
	var retry backoff
	for {
		select {
		case <-u.abandoning:
		case <-u.life.Done():
			return
		}
		u.mu.Lock()
		leases := slices.Collect(maps.Values(u.abandoned))
		u.mu.Unlock()
		if len(leases) == 0 {
			continue
		}
		ctx, cancel := context.WithTimeout(u.life, u.config.WriteTimeout)
		_, err := service.ReleaseLeases.Do(ctx, u.config.Client, leases)
		cancel()
		if err != nil {
			retry.wait(u.life)
			u.abandoning.Raise()
			continue
		}
		retry = backoff{}
		u.mu.Lock()
		for _, lease := range leases {
			// An eviction may have named the lease again meanwhile, with its epoch.
			if u.abandoned[lease.Claim] == lease {
				delete(u.abandoned, lease.Claim)
			}
		}
		u.mu.Unlock()
	}
}
