// Package seat is where a room meets a player's connection. A room sees only
// a Conn, so it runs the same over sockets and in tests.
package seat

import (
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Conn is a player's connection, which outlives any one socket. Only the
// room's goroutine calls it, except for End, and no method blocks. After End, or once Next has
// given Gone, every method does nothing.
type Conn interface {
	// Next returns the oldest input that the room has not taken, or nil. The
	// input and its bytes are valid until the next call.
	Next() *Input
	// Welcome starts the stream, or starts it again after Resumed. The
	// connection fills in Received, Server, Resume, MaxMessage and Grace.
	Welcome(welcome wire.Welcome)
	// Send numbers a message and queues it for the next Flush. The body is
	// never changed afterwards, so connections may share it. If the queue
	// overflows, the connection ends and Next gives Gone.
	Send(message wire.Message)
	// Behind reports that the client must get no snapshot this tick: it has
	// acknowledged too little, or it has no socket just now.
	Behind() bool
	// Flush writes the snapshot, which starts with its TICK record, and all
	// that is queued, as one frame. The snapshot is nil on a skipped tick, and
	// the caller reuses it. A snapshot is dropped only if Resumed or Gone follows.
	Flush(tick int64, snapshot []byte)
	// End fails the messages that Next has not given, and writes the queued ones, then the goodbye.
	End(why *fault.Error)
	// Latency returns the one-way latency that the client last stated.
	Latency() time.Duration
}

// InputKind says what an Input is.
type InputKind int

// The kinds of input.
const (
	// Move carries a movement payload.
	Move InputKind = iota
	// Message carries a message. Each comes once, in order.
	Message
	// Ready says that the client has loaded its scene.
	Ready
	// Resumed says that a new socket took over and knows nothing of the world.
	// The room calls Welcome again, and Behind is true until it does.
	Resumed
	// Gone is the last input: the player left, broke a rule of the socket, or
	// stayed away past the grace.
	Gone
)

// Input is one thing that came from a client.
type Input struct {
	Kind InputKind
	// At is the server time at which it arrived.
	At      int64
	Payload []byte
	Message wire.Message
}

// Unhandled returns the answer to a message that came when its player's stay was ending.
func Unhandled(message wire.Message, why *fault.Error) wire.Message {
	text := fmt.Sprintf("%q was not handled: %s", message.Name, why.Message)
	return wire.Message{Kind: wire.Failure, RequestID: message.RequestID, Name: why.Code, Body: []byte(wire.CleanText(text))}
}
