package account

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// guessInterval is how long one wrong guess counts.
	guessInterval = 30 * time.Second
	// siegeFactor is how many addresses' worth of wrong guesses put an account under siege.
	siegeFactor = 5
	// maxLimiterKeys bounds a limiter's memory.
	maxLimiterKeys = 100_000
)

// limiter is a token bucket for each key. Unlike rate.Limiter it can refund
// tokens that were spent in the past.
type limiter struct {
	burst    int
	interval time.Duration

	mu sync.Mutex
	// fullAt is when each bucket will be full again. A full bucket needs no entry.
	fullAt    map[[sha256.Size]byte]time.Time
	nextSweep time.Time
}

func newLimiter(burst int, interval time.Duration) *limiter {
	return &limiter{burst: burst, interval: interval, fullAt: map[[sha256.Size]byte]time.Time{}}
}

// take spends tokens and returns zero, or returns how long to wait for them.
func (l *limiter) take(key string, tokens int, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.sweep(now)
	id := sha256.Sum256([]byte(key))
	debt := max(l.fullAt[id].Sub(now), 0) + time.Duration(tokens)*l.interval
	if wait := debt - time.Duration(l.burst)*l.interval; wait > 0 {
		return (wait + time.Second - 1).Truncate(time.Second)
	}
	l.fullAt[id] = now.Add(debt)
	return 0
}

func (l *limiter) refund(key string, tokens int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	id := sha256.Sum256([]byte(key))
	if fullAt, ok := l.fullAt[id]; ok {
		l.fullAt[id] = fullAt.Add(-time.Duration(tokens) * l.interval)
	}
}

func (l *limiter) sweep(now time.Time) {
	if now.Before(l.nextSweep) && len(l.fullAt) < maxLimiterKeys {
		return
	}
	l.nextSweep = now.Add(time.Minute)
	maps.DeleteFunc(l.fullAt, func(_ [sha256.Size]byte, fullAt time.Time) bool { return !fullAt.After(now) })
	// Forgetting some keys is better than refusing all newcomers.
	maps.DeleteFunc(l.fullAt, func([sha256.Size]byte, time.Time) bool { return len(l.fullAt) > maxLimiterKeys*9/10 })
}

// guesser is who tries an account's password.
type guesser struct {
	account string
	// source is an address or a device. Empty means that limits are off.
	source string
	// trusted sources have logged in before.
	trusted bool
}

// guessLimits slow down wrong guesses without locking an owner out: a source is
// only ever refused for its own mistakes. When many sources guess at one
// account, each mistake costs its source a whole bucket.
type guessLimits struct {
	bySource, byAccount *limiter
}

func newGuessLimits(burst int) *guessLimits {
	return &guessLimits{bySource: newLimiter(burst, guessInterval), byAccount: newLimiter(burst*siegeFactor, guessInterval)}
}

// charge counts a guess as wrong before it is checked, so that parallel guesses gain nothing.
func (g *guessLimits) charge(from guesser, now time.Time) (refund func(), err error) {
	if from.source == "" {
		return func() {}, nil
	}
	if from.source == service.SpentAddress {
		return nil, fault.RateLimited.New("too many wrong logins from your address; try again in %s", guessInterval).After(guessInterval)
	}
	sourceCost, accountCost := 1, 0
	if !from.trusted {
		if g.byAccount.take(from.account, 1, now) == 0 {
			accountCost = 1
		} else {
			sourceCost = g.bySource.burst
		}
	}
	source := from.source + "\x00" + from.account
	if wait := g.bySource.take(source, sourceCost, now); wait > 0 {
		g.byAccount.refund(from.account, accountCost)
		return nil, fault.RateLimited.New("too many wrong passwords for this account from here; try again in %s", wait).After(wait)
	}
	return func() {
		g.bySource.refund(source, sourceCost)
		g.byAccount.refund(from.account, accountCost)
	}, nil
}

// deviceMark proves later that a device has logged in. It grants nothing but a
// bucket of its own. One login has one mark, however often it is refreshed.
func (r record) deviceMark(chainHash []byte) string {
	device := hex.EncodeToString(chainHash[:8])
	return device + "." + sign(r.deviceKey, device)
}

func (r record) knowsDevice(mark string) bool {
	device, signature, _ := strings.Cut(mark, ".")
	return r.ID != 0 && hmac.Equal([]byte(signature), []byte(sign(r.deviceKey, device)))
}
