package session

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/wake"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// The most that a session keeps between bursts.
const (
	keptInputs = 32
	keptBytes  = 4 << 10
)

// inbox holds what came from the client until the room's next tick. The socket
// fills one buffer while the room empties the other, so neither allocates.
type inbox struct {
	filling, emptying buffer
	next              int
	// received counts the client's messages, and acknowledged those that it was told of.
	received, acknowledged int64
	ready                  bool
	wake                   wake.Signal
}

type buffer struct {
	inputs []seat.Input
	bytes  []byte
}

func (b *buffer) keep(content []byte) []byte {
	start := len(b.bytes)
	b.bytes = append(b.bytes, content...)
	return b.bytes[start:len(b.bytes):len(b.bytes)]
}

func (b *buffer) emptied() buffer {
	if cap(b.inputs) > keptInputs || cap(b.bytes) > keptBytes {
		return buffer{}
	}
	return buffer{b.inputs[:0], b.bytes[:0]}
}

func (b *inbox) add(input seat.Input) {
	input.Payload, input.Message.Body = b.filling.keep(input.Payload), b.filling.keep(input.Message.Body)
	b.filling.inputs = append(b.filling.inputs, input)
	b.wake.Raise()
}

func (b *inbox) discard() { b.filling, b.emptying, b.next = buffer{}, buffer{}, 0 }

// WakeOnInput is for a room that does not wait for ticks. Each input raises
// the signal, and is read at once. Call it before Welcome.
func (s *Session) WakeOnInput(signal wake.Signal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inbox.wake = signal
}

// Next implements seat.Conn.
func (s *Session) Next() *seat.Input {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := &s.inbox
	if b.next == len(b.emptying.inputs) {
		b.filling, b.emptying, b.next = b.emptying.emptied(), b.filling, 0
		if len(b.emptying.inputs) == 0 {
			return nil
		}
	}
	b.next++
	return &b.emptying.inputs[b.next-1]
}

// failUntaken answers the messages that the client counts as arrived, and that the room will never take.
func (s *Session) failUntaken(why *fault.Error) {
	b := &s.inbox
	for _, input := range slices.Concat(b.emptying.inputs[b.next:], b.filling.inputs) {
		if input.Kind == seat.Message && input.Message.Kind != wire.Packets {
			s.send(seat.Unhandled(input.Message, why))
		}
	}
}

// receive takes a record that came over ps, and returns the fault in it, if any.
func (s *Session) receive(ps *playSocket, record *wire.ClientRecord, at int64) *fault.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.socket != ps:
		return nil
	case record.Type == wire.ClientLeave:
		return fault.Left.New("you left the room")
	case record.Type == wire.ClientTicket, record.Type == wire.ClientResume:
		return fault.BadFrame.New("a socket takes one TICKET or RESUME, and this is its second")
	case !s.welcomed:
		return fault.BadFrame.New("a record of type %d came before WELCOME", record.Type)
	case record.Type == wire.ClientAck:
		if why := s.window.acknowledge(record.Tick); why != nil {
			return why
		}
		return s.outbox.acknowledge(record.Received)
	case s.inboxIsFull():
		return fault.Unavailable.New("the room has stopped taking input; join again")
	case record.Type == wire.ClientMessage:
		return s.receiveMessage(record.Message, at)
	case record.Type == wire.ClientMove:
		s.inbox.add(seat.Input{Kind: seat.Move, At: at, Payload: record.Payload})
	case !s.inbox.ready:
		s.inbox.ready = true
		s.inbox.add(seat.Input{Kind: seat.Ready, At: at})
	}
	return nil
}

// inboxIsFull is true only if the room stalls: it is more than the rates let through in a burst.
func (s *Session) inboxIsFull() bool {
	limits := s.limiter.Limits
	return len(s.inbox.filling.inputs) > 2*limits.MessageBurst() || len(s.inbox.filling.bytes) > 2*limits.ByteBurst()
}

func (s *Session) receiveMessage(message wire.Message, at int64) *fault.Error {
	switch expected := s.inbox.received + 1; {
	case len(message.Body) > s.rates.MaxMessage:
		return fault.TooLarge.New("a message of %d bytes is over the limit of %d; send less at once", len(message.Body), s.rates.MaxMessage)
	case message.Number > expected:
		return fault.BadFrame.New("message %d came where %d was due", message.Number, expected)
	case message.Number == expected:
		s.inbox.received++
		s.inbox.add(seat.Input{Kind: seat.Message, At: at, Message: message})
	}
	return nil
}
