package uplink

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// A waiting claim asks again after pausePerClaim for each one ahead of it, and less often while the queue stands still.
	pausePerClaim, longestClaimPause = 4 * time.Millisecond, 400 * time.Millisecond
	// claimTimeout gives up one call of a claim, which then is repeated.
	claimTimeout = 3 * time.Second
	// releaseInterval is how soon a grant that landed after its claim had ended is let go of.
	releaseInterval = 2 * time.Second
)

// recordLease is the right to write one record.
type recordLease struct {
	key          string
	claim, epoch int64
}

// TakeRecords implements seat.Records.
func (l *Ledger) TakeRecords(ctx context.Context, keys []string, done func([]service.Record, error)) {
	u := l.uplink
	claim := u.newRecordClaim(keys)
	go func() {
		grant, err := u.awaitRecords(ctx, claim)
		if err == nil {
			err = l.holdRecords(claim, grant.Epoch)
		}
		if err != nil {
			u.dropRecordClaim(claim.Claim)
			done(nil, err)
			return
		}
		done(grant.Records, nil)
	}()
}

func (u *Uplink) awaitRecords(ctx context.Context, claim service.RecordClaim) (service.RecordGrant, error) {
	var (
		retry           backoff
		failures, ahead int
		movedAt         time.Time
	)
	for {
		attempt, cancel := context.WithTimeout(ctx, claimTimeout)
		grant, err := service.TakeRecords.Do(attempt, u.config.Client, claim)
		cancel()
		switch {
		case err == nil && grant.Epoch != 0:
			return grant, nil
		case ctx.Err() != nil && claim.Waiting:
			return grant, fault.RecordBusy.New("another room holds the record %q; try again shortly", claim.Keys[0]).After(time.Second)
		case err == nil:
			if failures, claim.Waiting = 0, true; grant.Ahead != ahead {
				ahead, movedAt = grant.Ahead, time.Now()
			}
			pause(ctx, min(time.Duration(ahead)*pausePerClaim+time.Since(movedAt)/8, longestClaimPause))
		case !fault.Unavailable.Is(err) && !fault.Internal.Is(err), ctx.Err() != nil, failures == redeemFailures:
			return grant, err
		default:
			failures++
			retry.wait(ctx)
		}
	}
}

func (l *Ledger) holdRecords(claim service.RecordClaim, epoch int64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed || l.failure != nil {
		return cmp.Or(l.failure, fault.RoomClosed.New("the room has ended"))
	}
	for _, key := range claim.Keys {
		if l.heldRecords[key] != nil {
			// What the room made of the old lease must never be stored under the new one.
			return fault.LeaseLost.New("another server took over a record that this room held")
		}
	}
	for _, key := range claim.Keys {
		l.heldRecords[key] = &recordLease{key: key, claim: claim.Claim, epoch: epoch}
	}
	return nil
}

// mergeRecord is merge for a record.
func (l *Ledger) mergeRecord(key string, record *service.Record, release bool) {
	lease := l.heldRecords[key]
	if lease == nil {
		return
	}
	l.unstoredRecords[lease] = service.RecordEntry{
		Key: key, Epoch: lease.epoch, Sequence: l.sequence, Record: cmp.Or(record, l.unstoredRecords[lease].Record), Release: release,
	}
	if release {
		delete(l.heldRecords, key)
	}
}

func (u *Uplink) newRecordClaim(keys []string) service.RecordClaim {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.latestClaim++; u.latestClaim == 1 {
		u.claimEnded.Raise()
	}
	u.recordClaims[u.latestClaim] = len(keys)
	return service.RecordClaim{Process: u.process, Claim: u.latestClaim, Keys: keys}
}

// forgetRecord notes that the release of one of a claim's records is stored.
func (u *Uplink) forgetRecord(claim int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.recordClaims[claim]--; u.recordClaims[claim] <= 0 {
		delete(u.recordClaims, claim)
	}
}

// dropRecordClaim lets go of a claim's records, with no write.
func (u *Uplink) dropRecordClaim(claim int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.recordClaims, claim)
	u.claimEnded.Raise()
}

// releaseRecords tells the authserver which claims still live, from the first claim on.
func (u *Uplink) releaseRecords() {
	var again <-chan time.Time
	for {
		select {
		case <-u.claimEnded:
		case <-again:
		case <-u.life.Done():
			return
		}
		u.mu.Lock()
		claims := service.LiveClaims{Process: u.process, Latest: u.latestClaim, Live: slices.Collect(maps.Keys(u.recordClaims))}
		u.mu.Unlock()
		ctx, cancel := context.WithTimeout(u.life, claimTimeout)
		_, _ = service.ReleaseRecords.Do(ctx, u.config.Client, claims) // The next round says it all again.
		cancel()
		again = time.After(releaseInterval)
	}
}
