package session

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// messageOverhead is what a queued message costs beside its name and body.
	messageOverhead = 96
	// frameTarget is the size at which a frame takes no more messages.
	frameTarget = 1 << 20
	// maxMessageFields bounds the bytes of a MESSAGE beside its body.
	maxMessageFields = 128
)

// outbox holds the server's messages until the client has counted them.
type outbox struct {
	// queue starts with the message after the acknowledged ones. The first sent of it went out on this socket.
	queue        []wire.Message
	sent         int
	bytes        int
	acknowledged int64
	// written is the highest number that went out on any socket.
	written int64
	frame   []byte
}

func cost(message wire.Message) int { return len(message.Name) + len(message.Body) + messageOverhead }

func (o *outbox) hasUnsent() bool { return o.sent < len(o.queue) }

func (o *outbox) acknowledge(count int64) *fault.Error {
	if count > o.acknowledged+int64(o.sent) {
		return fault.BadFrame.New("the client counts %d messages, and was sent %d", count, o.acknowledged+int64(o.sent))
	}
	o.sent -= o.drop(count)
	return nil
}

// rewind readies the queue for a new socket, whose client has count messages.
func (o *outbox) rewind(count int64) *fault.Error {
	if count < o.acknowledged || count > o.written {
		return fault.BadFrame.New("RESUME counts %d messages, where %d to %d is possible", count, o.acknowledged, o.written)
	}
	o.drop(count)
	o.sent = 0
	return nil
}

func (o *outbox) drop(upTo int64) (dropped int) {
	dropped = int(max(0, upTo-o.acknowledged))
	for _, message := range o.queue[:dropped] {
		o.bytes -= cost(message)
	}
	o.acknowledged += int64(dropped)
	if o.queue = slices.Delete(o.queue, 0, dropped); len(o.queue) == 0 && cap(o.queue) > keptInputs {
		o.queue = nil
	}
	return dropped
}

// appendUnsent adds as many messages as suit a frame that also holds so many other bytes.
func (o *outbox) appendUnsent(frame []byte, others int) []byte {
	for o.hasUnsent() && len(frame) < frameTarget {
		message := o.queue[o.sent]
		if others > 0 && others+len(frame)+len(message.Body)+maxMessageFields >= wire.MaxServerFrame {
			break
		}
		frame = wire.AppendMessage(frame, message)
		o.sent, o.written = o.sent+1, max(o.written, message.Number)
	}
	return frame
}

// Send implements seat.Conn.
func (s *Session) Send(message wire.Message) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.send(message)
}

func (s *Session) send(message wire.Message) {
	if s.ended {
		return
	}
	o, limit := &s.outbox, s.hub.config.MaxQueue
	if o.bytes+cost(message) > limit {
		s.giveUp(fault.TooSlow.New("over %d bytes of messages wait for this client; send it less, or raise the limit", limit))
		return
	}
	message.Number = o.acknowledged + int64(len(o.queue)) + 1
	o.queue, o.bytes = append(o.queue, message), o.bytes+cost(message)
}

// Backlogged reports that so much waits for the client that what may be lost should be, long before the queue overflows.
func (s *Session) Backlogged() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.outbox.bytes > s.hub.config.MaxQueue/8
}

// Flush implements seat.Conn.
func (s *Session) Flush(tick int64, snapshot []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.streaming() {
		return
	}
	if snapshot != nil {
		s.window.add(tick)
	}
	s.writeFrame(snapshot, s.outbox.hasUnsent() && !s.socket.congested())
}

func (s *Session) writeFrame(snapshot []byte, withMessages bool) {
	rest := s.outbox.frame[:0]
	if s.inbox.acknowledged != s.inbox.received {
		s.inbox.acknowledged = s.inbox.received
		rest = wire.AppendServerAck(rest, s.inbox.received)
	}
	if withMessages {
		rest = s.outbox.appendUnsent(rest, len(snapshot))
	}
	if len(snapshot)+len(rest) > 0 {
		s.socket.write(snapshot, rest)
		s.socket.transport.FlushSoon()
	}
	if cap(rest) <= keptBytes {
		s.outbox.frame = rest
	}
}
