package socket

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/fault"
)

// Limits bound what one client may send.
type Limits struct {
	// Frame is the most bytes in one WebSocket message.
	Frame int
	// Messages and Bytes are rates, per second.
	Messages, Bytes int
	// Stall is how long a client may be held up and then send all that it owes at once.
	Stall time.Duration
}

// MessageBurst returns how many messages may come at once.
func (l Limits) MessageBurst() int { return int(float64(l.Messages)*l.Stall.Seconds()) + l.Messages }

// ByteBurst returns how many bytes may come at once.
func (l Limits) ByteBurst() int { return int(float64(l.Bytes)*l.Stall.Seconds()) + l.Frame }

// allowance is what is left of a client's limits.
type allowance struct {
	Limits
	messages, bytes *rate.Limiter
}

// SetLimits replaces the limits, and fills their bursts.
func (s *Socket) SetLimits(limits Limits) {
	s.parser.allowance.Store(&allowance{
		Limits:   limits,
		messages: rate.NewLimiter(rate.Limit(limits.Messages), limits.MessageBurst()),
		bytes:    rate.NewLimiter(rate.Limit(limits.Bytes), limits.ByteBurst()),
	})
}

// Charge counts one more message against the rate, for a frame that holds several.
func (s *Socket) Charge(now time.Time) *fault.Error { return s.parser.allowance.Load().charge(0, now) }

func (a *allowance) charge(bytes int, now time.Time) *fault.Error {
	if !a.messages.AllowN(now, 1) {
		return fault.RateLimited.New("the client sent over the limit of %d messages a second; send fewer", a.Messages)
	}
	if !a.bytes.AllowN(now, bytes) {
		return fault.RateLimited.New("the client sent over the limit of %d bytes a second; send less", a.Bytes)
	}
	return nil
}
