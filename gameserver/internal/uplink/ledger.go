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

// Ledger stores the saves of one room. What is stored is always the room as of
// one Commit, never part of one. It is safe for concurrent use, and only Close
// blocks.
type Ledger struct {
	uplink *Uplink
	id     string
	onLost func(*fault.Error)

	mu       sync.Mutex
	held     map[*Lease]struct{}
	unstored map[*Lease]service.Entry
	waiters  []waiter
	sequence int64
	// writing is closed when the writer stops, and nil while there is none.
	writing chan struct{}
	closed  bool
	failure *fault.Error
}

// waiter wants to hear when the commit with its sequence is stored.
type waiter struct {
	sequence int64
	stored   func(error)
}

// Change is one player's part in a commit.
type Change struct {
	Lease *Lease
	// Save is nil to leave the stored one. Its bytes must not change afterwards.
	Save *service.Save
	// Release lets go of the lease, together with the rest of the commit.
	Release bool
}

// NewLedger returns the ledger of a new room. If a lease turns out to be lost,
// the ledger stores nothing more, lets go of the other leases, and calls onLost
// once, from another goroutine. The room must then end with that error.
func (u *Uplink) NewLedger(onLost func(why *fault.Error)) *Ledger {
	ledger := &Ledger{
		uplink:   u,
		id:       rand.Text(),
		onLost:   onLost,
		held:     map[*Lease]struct{}{},
		unstored: map[*Lease]service.Entry{},
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.ledgers[ledger] = struct{}{}
	return ledger
}

func (u *Uplink) openLedgers() []*Ledger {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Collect(maps.Keys(u.ledgers))
}

// Hold makes the ledger answerable for a lease. A nil lease is ignored.
func (l *Ledger) Hold(lease *Lease) {
	if lease == nil || !lease.take() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed || l.failure != nil {
		l.uplink.abandon(lease.id)
		return
	}
	l.held[lease] = struct{}{}
}

// Commit stores the changes together. They must cover every player whose save
// differs from the last commit, also when only one of them is leaving. Changes
// to leases that the ledger does not hold are ignored.
//
// If stored is not nil it is called once, from another goroutine, and must not
// block: with nil when this commit and all before it are in the database, or
// with an error if the ledger has failed. An outage only delays it.
func (l *Ledger) Commit(changes []Change, stored func(error)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failure != nil {
		if stored != nil {
			go stored(l.failure)
		}
		return
	}
	l.sequence++
	for _, change := range changes {
		l.merge(change)
	}
	if stored != nil {
		l.waiters = append(l.waiters, waiter{l.sequence, stored})
	}
	l.startWriter()
}

// Close lets go of every lease that is still held, with no further save, and
// waits for the last write. If ctx ends first, the write goes on being tried
// for as long as the uplink runs.
func (l *Ledger) Close(ctx context.Context) error {
	l.mu.Lock()
	l.closed = true
	l.commitAll(true)
	l.startWriter()
	writing := l.writing
	l.mu.Unlock()

	select {
	case <-writing:
	case <-ctx.Done():
		return ctx.Err()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failure != nil {
		return l.failure
	}
	return nil
}

// verify finds out whether every lease is still held, even if no save changes.
func (l *Ledger) verify() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.commitAll(false)
	l.startWriter()
}

func (l *Ledger) commitAll(release bool) {
	l.sequence++
	for lease := range l.held {
		l.merge(Change{Lease: lease, Release: release})
	}
}

// merge lays a change over what is unstored, so that an outage of any length
// keeps one entry for each lease.
func (l *Ledger) merge(change Change) {
	if _, held := l.held[change.Lease]; !held {
		return
	}
	entry := l.unstored[change.Lease]
	entry.Account, entry.Epoch = change.Lease.id.Account, change.Lease.id.Epoch
	entry.Sequence, entry.Release = l.sequence, change.Release
	if change.Save != nil {
		entry.Save = new(*change.Save)
	}
	l.unstored[change.Lease] = entry
	if change.Release {
		delete(l.held, change.Lease)
	}
}
