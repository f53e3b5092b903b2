// Package quota counts what each address or account uses, in bounded memory.
package quota

import (
	"crypto/sha256"
	"maps"
	"sync"
	"time"
)

// maxKeys bounds a Rate at about 10 MB.
const maxKeys = 100_000

// Rate is a token bucket for each key. Unlike rate.Limiter it can refund tokens
// that were spent in the past. A nil Rate allows everything.
type Rate struct {
	burst    int
	interval time.Duration

	mu sync.Mutex
	// fullAt is when each bucket will be full again. A full bucket needs no entry.
	fullAt    map[[sha256.Size]byte]time.Time
	nextSweep time.Time
}

// NewRate allows count uses at once, and count more in each period.
func NewRate(count int, period time.Duration) *Rate {
	return &Rate{burst: count, interval: period / time.Duration(count), fullAt: map[[sha256.Size]byte]time.Time{}}
}

// Take spends uses and returns zero, or returns how long to wait for them.
func (r *Rate) Take(key string, uses int, now time.Time) time.Duration {
	if r == nil {
		return 0
	}
	id := sha256.Sum256([]byte(key))
	r.mu.Lock()
	defer r.mu.Unlock()
	r.sweep(now)
	debt := max(r.fullAt[id].Sub(now), 0) + time.Duration(uses)*r.interval
	if wait := debt - time.Duration(r.burst)*r.interval; wait > 0 {
		return wait
	}
	r.fullAt[id] = now.Add(debt)
	return 0
}

// Refund undoes a Take. Taking first and refunding later keeps attempts that
// run side by side within the limit.
func (r *Rate) Refund(key string, uses int) {
	if r == nil {
		return
	}
	id := sha256.Sum256([]byte(key))
	r.mu.Lock()
	defer r.mu.Unlock()
	if fullAt, ok := r.fullAt[id]; ok {
		r.fullAt[id] = fullAt.Add(-time.Duration(uses) * r.interval)
	}
}

func (r *Rate) sweep(now time.Time) {
	if now.Before(r.nextSweep) && len(r.fullAt) < maxKeys {
		return
	}
	r.nextSweep = now.Add(time.Minute)
	maps.DeleteFunc(r.fullAt, func(_ [sha256.Size]byte, fullAt time.Time) bool { return !fullAt.After(now) })
	// Forgetting some keys is better than refusing all newcomers.
	maps.DeleteFunc(r.fullAt, func([sha256.Size]byte, time.Time) bool { return len(r.fullAt) > maxKeys*9/10 })
}
