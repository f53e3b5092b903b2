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

// Limiter is what is left of a client's limits. It can outlive a socket, so
// that a client gains no fresh burst by opening another.
type Limiter struct {
	Limits
	messages, bytes rate.Limiter
}

// NewLimiter returns a limiter whose bursts are full.
func NewLimiter(limits Limits) *Limiter {
	return &Limiter{
		Limits:   limits,
		messages: *rate.NewLimiter(rate.Limit(limits.Messages), limits.MessageBurst()),
		bytes:    *rate.NewLimiter(rate.Limit(limits.Bytes), limits.ByteBurst()),
	}
}

// SetLimiter charges the frames that follow to another limiter.
func (s *Socket) SetLimiter(limiter *Limiter) { s.parser.limiter.Store(limiter) }

// Charge counts one more message against the rate, for a frame that holds several.
func (s *Socket) Charge(now time.Time) *fault.Error { return s.parser.limiter.Load().charge(0, now) }

func (l *Limiter) charge(bytes int, now time.Time) *fault.Error {
	if !l.messages.AllowN(now, 1) {
		return fault.RateLimited.New("the client sent over the limit of %d messages a second; send fewer", l.Messages)
	}
	if !l.bytes.AllowN(now, bytes) {
		return fault.RateLimited.New("the client sent over the limit of %d bytes a second; send less", l.Bytes)
	}
	return nil
}
