// Package wire reads and writes the records of the play socket, as
// docs/reference/protocol.md lays them out. Append functions write one record each, and
// DecodeClient and DecodeServer read one without allocating.
//
//	var record wire.ClientRecord
//	for len(frame) > 0 {
//		if frame, err = wire.DecodeClient(frame, &record); err != nil { ... }
//	}
package wire

import "time"

const (
	// Version is the protocol version that sockets state in their URL.
	Version = 1
	// TicksPerSecond is the rate of every room.
	TicksPerSecond = 20
	// TickInterval is the time between two ticks.
	TickInterval = time.Second / TicksPerSecond
	// TickMicros is TickInterval in the unit of server time.
	TickMicros = int64(TickInterval / time.Microsecond)
	// MaxName is the most bytes in the name of a message, property or event.
	MaxName = 64
	// MaxServerFrame is the size that every frame from a server stays under.
	MaxServerFrame = 8 << 20
	// CloseStatus is the WebSocket status that carries a goodbye's code.
	CloseStatus = 4000
	// PlayerKind is the kind of a player's entity, which is sent as no text.
	PlayerKind = "player"
)

// Names of the notes that belong to the protocol.
const (
	MoveNote   = "@move"
	NoticeNote = "@notice"
)

// Transfer is the value of a MoveNote, which sends a player to another room.
type Transfer struct {
	Level  string `json:"level"`
	URL    string `json:"url"`
	Ticket string `json:"ticket"`
	Key    string `json:"key,omitempty"`
}

// Notice is the value of a NoticeNote.
type Notice struct {
	Code    string  `json:"code"`
	Message string  `json:"message"`
	Seconds float64 `json:"seconds"`
}

// WidenTick returns the first tick that ends in low and is not before known.
func WidenTick(low uint16, known int64) int64 {
	return known + int64(low-uint16(known))
}
