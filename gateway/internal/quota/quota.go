// Package quota counts what each address uses, in bounded memory.
package quota

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxKeys bounds a Rate at about 20 MB.
const maxKeys = 100_000

// Rate gives each key a number of uses, which come back evenly over a period.
// A nil Rate allows everything.
type Rate struct {
	count  int
	period time.Duration

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// NewRate allows count uses at once, and count more in each period.
func NewRate(count int, period time.Duration) *Rate {
	return &Rate{count: count, period: period, buckets: map[string]*rate.Limiter{}, swept: time.Now()}
}

// Take spends one use and returns zero, or returns how long until there is one.
func (r *Rate) Take(key string) time.Duration {
	if r == nil {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	bucket := r.buckets[key]
	if bucket == nil {
		r.makeRoom(now)
		bucket = rate.NewLimiter(rate.Limit(float64(r.count)/r.period.Seconds()), r.count)
		r.buckets[key] = bucket
	}
	if bucket.AllowN(now, 1) {
		return 0
	}
	wait := (1 - bucket.TokensAt(now)) / float64(bucket.Limit())
	return time.Duration(wait*1000+1) * time.Millisecond
}

// Refund undoes a Take. Taking first and refunding later keeps attempts that
// run side by side within the limit.
func (r *Rate) Refund(key string) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if bucket := r.buckets[key]; bucket != nil {
		bucket.AllowN(time.Now(), -1)
	}
}

// makeRoom forgets the keys that have all their uses back. In a flood of new
// keys it forgets one at random, since refusing them would refuse every newcomer.
func (r *Rate) makeRoom(now time.Time) {
	if now.Sub(r.swept) > time.Minute {
		r.swept = now
		for key, bucket := range r.buckets {
			if bucket.TokensAt(now) >= float64(r.count) {
				delete(r.buckets, key)
			}
		}
	}
	if len(r.buckets) < maxKeys {
		return
	}
	for key := range r.buckets {
		delete(r.buckets, key)
		break
	}
}

// Seats limits how many things each key holds at once. A nil Seats allows everything.
type Seats struct {
	most int

	mu    sync.Mutex
	taken map[string]int
}

// NewSeats allows each key most things at once.
func NewSeats(most int) *Seats { return &Seats{most: most, taken: map[string]int{}} }

// Take reports whether key had a free seat, which it must then Release.
func (s *Seats) Take(key string) bool {
	if s == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key] >= s.most {
		return false
	}
	s.taken[key]++
	return true
}

// Release frees a seat.
func (s *Seats) Release(key string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key]--; s.taken[key] == 0 {
		delete(s.taken, key)
	}
}
