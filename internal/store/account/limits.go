package account

import (
	"crypto/hmac"
	"encoding/hex"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// guessInterval is how long one wrong guess counts.
	guessInterval = 30 * time.Second
	// siegeFactor is how many addresses' worth of wrong guesses put an account under siege.
	siegeFactor = 5
)

// newGuessRate allows burst wrong guesses at once.
func newGuessRate(burst int) *quota.Rate {
	return quota.NewRate(burst, time.Duration(burst)*guessInterval)
}

// take is Rate.Take with the wait rounded up to a second, as people are told it.
func take(rate *quota.Rate, key string, uses int, now time.Time) time.Duration {
	return (rate.Take(key, uses, now) + time.Second - 1).Truncate(time.Second)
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
	burst               int
	bySource, byAccount *quota.Rate
}

func newGuessLimits(burst int) *guessLimits {
	return &guessLimits{burst: burst, bySource: newGuessRate(burst), byAccount: newGuessRate(burst * siegeFactor)}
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
		if take(g.byAccount, from.account, 1, now) == 0 {
			accountCost = 1
		} else {
			sourceCost = g.burst
		}
	}
	source := from.source + "\x00" + from.account
	if wait := take(g.bySource, source, sourceCost, now); wait > 0 {
		g.byAccount.Refund(from.account, accountCost)
		return nil, fault.RateLimited.New("too many wrong passwords for this account from here; try again in %s", wait).After(wait)
	}
	return func() {
		g.bySource.Refund(source, sourceCost)
		g.byAccount.Refund(from.account, accountCost)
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
