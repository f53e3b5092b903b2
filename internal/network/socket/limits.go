package socket

import (
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/protocol/fault"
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

// Allowance is what is left of a client's limits. It can outlive a socket, so
// that a client gains no fresh burst by opening another.
type Allowance struct {
	Limits
	messages, bytes *rate.Limiter
}

// NewAllowance returns an allowance whose bursts are full.
func NewAllowance(limits Limits) *Allowance {
	return &Allowance{
		Limits:   limits,
		messages: rate.NewLimiter(rate.Limit(limits.Messages), limits.MessageBurst()),
		bytes:    rate.NewLimiter(rate.Limit(limits.Bytes), limits.ByteBurst()),
	}
}

// Allow charges the frames that follow to another allowance.
func (s *Socket) Allow(allowance *Allowance) { s.parser.allowance.Store(allowance) }

// Charge counts one more message against the rate, for a frame that holds several.
func (s *Socket) Charge(now time.Time) *fault.Error { return s.parser.allowance.Load().charge(0, now) }

func (a *Allowance) charge(bytes int, now time.Time) *fault.Error {
	if !a.messages.AllowN(now, 1) {
		return fault.RateLimited.New("the client sent over the limit of %d messages a second; send fewer", a.Messages)
	}
	if !a.bytes.AllowN(now, bytes) {
		return fault.RateLimited.New("the client sent over the limit of %d bytes a second; send less", a.Bytes)
	}
	return nil
}
