package session

import (
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
)

// frameSlack is the room that a frame has beside a body of the largest size:
// for the message's other fields, and a few small records.
const frameSlack = 1 << 10

// Rates bound what one client may send.
type Rates struct {
	// MaxMessage is the most bytes in a message's body.
	MaxMessage int
	// Messages and Bytes are per second, and Burst is how many seconds' worth may come at once.
	Messages, Bytes int
	Burst           time.Duration
}

func (r Rates) limits() socket.Limits {
	return socket.Limits{Frame: r.MaxMessage + frameSlack, Messages: r.Messages, Bytes: r.Bytes, Stall: r.Burst}
}

// beforeWelcome has no room for a message, so a stranger's socket holds little memory.
func (r Rates) beforeWelcome() socket.Limits {
	r.MaxMessage = 0
	return r.limits()
}
