package uplink

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Ledger stores the saves of one room. What is stored is always the room as of
// one Commit, never part of one. It is safe for concurrent use, and only Close
// and Transfer block.
type Ledger struct {
	uplink *Uplink
	id     string
	onLost func(*fault.Error)

	mu       sync.Mutex
	held     map[int64]*Lease // by account
	unstored map[*Lease]service.Entry
	// heldRecords and unstoredRecords are the same for records.
	heldRecords     map[string]*recordLease
	unstoredRecords map[*recordLease]service.RecordEntry
	outbox          []service.OutboxEntry
	waiters         []waiter
	// sequence counts commits, and stored is the last of them that the database is known to have.
	sequence, stored int64
	// refusal is why the authserver refuses the write that is being tried again, or nil.
	refusal error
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

// NewLedger returns the ledger of a new room. If a lease turns out to be lost,
// the ledger stores nothing more, lets go of the other leases, and calls onLost
// once, from another goroutine. The room must then end with that error.
func (u *Uplink) NewLedger(onLost func(why *fault.Error)) *Ledger {
	ledger := &Ledger{
		uplink:   u,
		id:       rand.Text(),
		onLost:   onLost,
		held:     map[int64]*Lease{},
		unstored: map[*Lease]service.Entry{},

		heldRecords:     map[string]*recordLease{},
		unstoredRecords: map[*recordLease]service.RecordEntry{},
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

// Hold makes the ledger answerable for a lease, if admit reports that the room
// took its player. No Commit comes between the two. A nil lease is only admitted.
func (l *Ledger) Hold(lease *Lease, admit func() bool) (taken bool, refusal *fault.Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if lease != nil && l.held[lease.id.Account] != nil {
		// The old lease ran out unnoticed. Its player's progress must never be stored under the new one.
		return false, fault.LeaseLost.New("a save of this room was taken over; join again to go on from the last save")
	}
	switch taken = admit(); {
	case !taken || lease == nil || !lease.take():
	case l.closed || l.failure != nil:
		l.uplink.abandon(lease.id)
	default:
		l.held[lease.id.Account] = lease
	}
	return taken, nil
}

// IfHeld makes the call, which must not block, unless the lease has been released.
func (l *Ledger) IfHeld(lease *Lease, call func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held[lease.id.Account] == lease {
		call()
	}
}

// IsEmpty reports whether the ledger holds no player's lease.
func (l *Ledger) IsEmpty() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.held) == 0
}

// Commit implements seat.Ledger. Accounts and records whose leases it does not hold are ignored.
func (l *Ledger) Commit(batch seat.Batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.failure != nil {
		if batch.Stored != nil {
			go batch.Stored(l.failure)
		}
		return
	}
	l.sequence++
	for account, save := range batch.Saves {
		l.merge(account, service.Entry{Save: &save})
	}
	for account, taken := range batch.Taken {
		l.merge(account, service.Entry{Taken: taken})
	}
	for _, account := range batch.Release {
		l.merge(account, service.Entry{Release: true})
	}
	for key, record := range batch.Records {
		l.mergeRecord(key, &record, false)
	}
	for _, key := range batch.ReleaseRecords {
		l.mergeRecord(key, nil, true)
	}
	for _, entry := range batch.Outbox {
		entry.Sequence = l.sequence
		l.outbox = append(l.outbox, entry)
	}
	if batch.Stored != nil {
		l.waiters = append(l.waiters, waiter{l.sequence, batch.Stored})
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
	for account := range l.held {
		l.merge(account, service.Entry{Release: release})
	}
	for key := range l.heldRecords {
		l.mergeRecord(key, nil, release)
	}
}

// merge lays a change over what is unstored, so that an outage of any length
// keeps one entry for each lease. A nil save leaves the one before.
func (l *Ledger) merge(account int64, change service.Entry) {
	lease := l.held[account]
	if lease == nil {
		return
	}
	before := l.unstored[lease]
	l.unstored[lease] = service.Entry{
		Account: account, Epoch: lease.id.Epoch, Sequence: l.sequence,
		Save: cmp.Or(change.Save, before.Save), Taken: append(before.Taken, change.Taken...), Release: change.Release,
	}
	if change.Release {
		delete(l.held, account)
	}
}
