package uplink

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// startWriter keeps to one write in flight. The caller holds l.mu.
func (l *Ledger) startWriter() {
	if l.writing == nil {
		l.writing = make(chan struct{})
		go l.writeAll()
	}
}

func (l *Ledger) writeAll() {
	var retry backoff
	for {
		batch, sequence, more := l.nextBatch()
		if !more {
			return
		}
		err := l.write(batch)
		switch {
		case err == nil:
			retry = backoff{}
			l.settle(batch, sequence)
		case fault.LeaseLost.Is(err), fault.TooLarge.Is(err):
			l.uplink.metrics.writes.WithLabelValues("refused").Inc()
			l.fail(fault.From(err))
		default:
			l.uplink.metrics.writes.WithLabelValues("retried").Inc()
			l.noteFailure(err)
			if !retry.wait(l.uplink.life) {
				l.fail(fault.ShuttingDown.New("the server stopped before its last saves were stored"))
			}
		}
	}
}

// noteFailure tells a refusal from an outage. The write is tried again after
// both, since an operator can mend a wrong key with no progress lost.
func (l *Ledger) noteFailure(err error) {
	u := l.uplink
	if fault.From(err).Status >= http.StatusInternalServerError {
		u.outageLog.Do(func() { u.config.Logger.Warn("saves were not stored; trying again", "error", err) })
		return
	}
	l.mu.Lock()
	l.refusal = err
	l.mu.Unlock()
	u.refusalLog.Do(func() {
		u.config.Logger.Error("the authserver refuses this server's saves, so it takes no new players; they wait in memory until that is mended", "error", err)
	})
}

// SaveRefusal returns why the authserver refuses saves, for as long as it does. An outage is no refusal.
func (u *Uplink) SaveRefusal() (refusal error) {
	for _, ledger := range u.openLedgers() {
		ledger.mu.Lock()
		refusal = cmp.Or(refusal, ledger.refusal)
		ledger.mu.Unlock()
	}
	return refusal
}

// nextBatch returns all that is unstored, and the commit that it reaches. If
// nothing is left to do, it marks the writer as stopped.
func (l *Ledger) nextBatch() (batch service.Batch, sequence int64, more bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unstored)+len(l.unstoredRecords)+len(l.outbox)+len(l.waiters) > 0 {
		return service.Batch{
			Ledger: l.id, Stored: l.stored, Entries: slices.Collect(maps.Values(l.unstored)),
			Records: slices.Collect(maps.Values(l.unstoredRecords)), Outbox: l.outbox,
		}, l.sequence, true
	}
	if l.closed {
		l.uplink.mu.Lock()
		delete(l.uplink.ledgers, l)
		l.uplink.mu.Unlock()
	}
	close(l.writing)
	l.writing = nil
	return batch, 0, false
}

func (l *Ledger) write(batch service.Batch) error {
	call := service.WriteSaves
	if batch.IsShared() {
		call = service.WriteShared
	} else if len(batch.Entries) == 0 {
		return nil
	}
	u := l.uplink
	ctx, cancel := context.WithTimeout(u.life, u.config.WriteTimeout)
	defer cancel()
	began := time.Now()
	if _, err := call.Do(ctx, u.config.Client, batch); err != nil {
		return err
	}
	u.metrics.writeSeconds.Observe(time.Since(began).Seconds())
	u.metrics.writes.WithLabelValues("stored").Inc()
	for _, entry := range batch.Entries {
		if entry.Save != nil {
			u.metrics.saves.Inc()
		}
	}
	return nil
}

// settle notes that every commit up to sequence is stored.
func (l *Ledger) settle(batch service.Batch, sequence int64) {
	l.mu.Lock()
	l.refusal = nil
	l.stored = max(l.stored, batch.Reaches())
	l.outbox = slices.Clone(l.outbox[min(len(batch.Outbox), len(l.outbox)):])
	for lease, entry := range l.unstoredRecords {
		if entry.Sequence > sequence {
			continue
		}
		delete(l.unstoredRecords, lease)
		if entry.Release {
			l.uplink.forgetRecord(lease.claim)
		}
	}
	for lease, entry := range l.unstored {
		if entry.Sequence > sequence {
			continue
		}
		delete(l.unstored, lease)
		if entry.Release {
			l.uplink.forget(lease.id.Claim)
		}
	}
	if len(l.held)+len(l.unstored)+len(l.heldRecords)+len(l.unstoredRecords) == 0 {
		// The database may forget an empty room. The leases of those who come next have epochs of their own.
		l.stored = 0
	}
	var due []waiter
	for len(l.waiters) > 0 && l.waiters[0].sequence <= sequence {
		due, l.waiters = append(due, l.waiters[0]), l.waiters[1:]
	}
	l.mu.Unlock()
	for _, waiter := range due {
		waiter.stored(nil)
	}
}

// fail ends the ledger for good: a later commit could hold one side of a trade
// whose other side was refused.
func (l *Ledger) fail(why *fault.Error) {
	l.mu.Lock()
	if l.failure != nil {
		l.mu.Unlock()
		return
	}
	l.failure, l.refusal = why, nil
	l.commitAll(true)
	for lease := range l.unstored {
		l.uplink.abandon(lease.id)
	}
	for lease := range l.unstoredRecords {
		l.uplink.dropRecordClaim(lease.claim)
	}
	clear(l.unstored)
	clear(l.unstoredRecords)
	l.outbox = nil
	waiters := l.waiters
	l.waiters = nil
	l.mu.Unlock()

	l.uplink.config.Logger.Error("a room's saves were not stored; its players go back to their last saves", "error", why)
	for _, waiter := range waiters {
		waiter.stored(why)
	}
	l.onLost(why)
}
