package gateway

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/config/defaults"
	"github.com/tickhall/tickhall/internal/network/quota"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// Limits bound what one IPv4 address or IPv6 /64 may do at one gateway. A zero
// field takes its default.
type Limits struct {
	_ [0]func() // No caller can use ==, so a later field may be a list or a function.

	// NoRateLimits lifts the limits by address, for load tests.
	NoRateLimits bool
	// Requests counts operations, new sockets and downloads. The default is 3000/1m.
	Requests Rate
	// NewAccounts counts registrations and new guests that succeed. The default is 120/1h.
	NewAccounts Rate
	// WrongLogins counts wrong passwords and reset codes, over all accounts. The default is 300/5m.
	WrongLogins Rate
	// WrongCodes counts wrong room codes and host keys. The default is 60/5m.
	WrongCodes Rate
	// Mails counts requests that may send a mail. The default is 60/1h.
	Mails Rate
	// Sockets is how many may be open at once, and how many plain HTTP connections besides. The default is 512.
	Sockets int
	// MaxRequest is the size of the largest request. The default is 64 KiB.
	MaxRequest int
	// IdleSocketTimeout is how long a gateway socket may go unused. The default is 30 s.
	IdleSocketTimeout time.Duration
}

// Rate allows Count uses at once, and Count more in each span of Per.
type Rate struct {
	Count int
	Per   time.Duration
}

// UnmarshalText reads a rate such as 60/5m.
func (r *Rate) UnmarshalText(text []byte) error {
	countText, perText, _ := strings.Cut(string(text), "/")
	count, countErr := strconv.Atoi(countText)
	per, perErr := time.ParseDuration(perText)
	if countErr != nil || perErr != nil || count < 1 || per <= 0 {
		return fmt.Errorf("%q is not a rate; write a count and a period, as in 60/5m", text)
	}
	*r = Rate{Count: count, Per: per}
	return nil
}

func (l Limits) withDefaults() (Limits, error) {
	l.Requests = cmp.Or(l.Requests, Rate(defaults.Requests))
	l.NewAccounts = cmp.Or(l.NewAccounts, Rate(defaults.NewAccounts))
	l.WrongLogins = cmp.Or(l.WrongLogins, Rate(defaults.WrongLogins))
	l.WrongCodes = cmp.Or(l.WrongCodes, Rate(defaults.WrongCodes))
	l.Mails = cmp.Or(l.Mails, Rate(defaults.Mails))
	l.Sockets = cmp.Or(l.Sockets, defaults.Sockets)
	l.MaxRequest = cmp.Or(l.MaxRequest, defaults.MaxRequest)
	l.IdleSocketTimeout = cmp.Or(l.IdleSocketTimeout, defaults.IdleSocketTimeout)
	if min(l.Requests.Count, l.NewAccounts.Count, l.WrongLogins.Count, l.WrongCodes.Count, l.Mails.Count, l.Sockets, l.MaxRequest) <= 0 ||
		min(l.Requests.Per, l.NewAccounts.Per, l.WrongLogins.Per, l.WrongCodes.Per, l.Mails.Per, l.IdleSocketTimeout) <= 0 {
		return l, fmt.Errorf("every limit must be above zero, but they are %+v", l)
	}
	return l, nil
}

// allowance is one rate limit, with the words that name it in a refusal.
type allowance struct {
	*quota.Rate
	limit Rate
	what  string
}

func (l Limits) allowance(limit Rate, what string) allowance {
	if l.NoRateLimits {
		return allowance{}
	}
	return allowance{quota.NewRate(limit.Count, limit.Per), limit, what}
}

func (a allowance) spend(address string) error {
	wait := a.Take(address, 1, time.Now())
	if wait == 0 {
		return nil
	}
	return fault.RateLimited.New("too many %s from your address (the limit is %d in %s); try again in %.0f s",
		a.what, a.limit.Count, a.limit.Per, math.Ceil(wait.Seconds())).After(wait)
}

// charge runs attempt if the address has a use left, and keeps that use only
// if counts says so of the outcome.
func (a allowance) charge(address string, counts func(error) bool, attempt func() (any, error)) (any, error) {
	if err := a.spend(address); err != nil {
		return nil, err
	}
	result, err := attempt()
	if !counts(err) {
		a.Refund(address, 1)
	}
	return result, err
}
