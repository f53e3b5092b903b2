// Package socket is the server's end of a WebSocket, after the upgrade. Writing
// never blocks, and reading is pushed to a Handler, so that one Poller can read
// thousands of sockets in batches. A blocking library allows neither.
//
//	s := socket.New(socket.NewTransport(conn, poller), limits)
//	s.Serve(handler) // returns when the socket is closed
package socket

import (
	"encoding/binary"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// closeWait is how long a client has to answer a close frame.
	closeWait      = 2 * time.Second
	maxCloseReason = 123
)

// Handler gets what a socket reads, one call at a time. It must not block.
type Handler interface {
	// Frame gets a whole binary message, which is valid until it returns.
	Frame(payload []byte, now time.Time)
	// Fault says that the client broke a limit or a rule. No call follows it.
	Fault(why *fault.Error)
}

// Socket is one WebSocket. Its methods are safe for concurrent use.
type Socket struct {
	transport Transport

	mu    sync.Mutex
	frame []byte
	// deadline is set once the close frame is sent.
	deadline *time.Timer

	parser parser
}

// New takes over a transport whose handshake is done.
func New(transport Transport, limits Limits) *Socket {
	s := &Socket{transport: transport}
	s.parser.control = s.control
	s.SetLimiter(NewLimiter(limits))
	return s
}

// Serve reads until the socket is closed, from either side.
func (s *Socket) Serve(handler Handler) {
	s.parser.handler = handler
	s.transport.Serve(&s.parser)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.deadline != nil {
		s.deadline.Stop()
	}
}

// Batch is that of Transport.
func (s *Socket) Batch(from int) { s.transport.Batch(from) }

// Write makes one binary message of the parts, and returns its length. A flush must follow.
// What the network does not take at once is copied, and counts in Backlog.
func (s *Socket) Write(parts ...[]byte) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.write(opBinary, parts...)
}

// Flush is that of Transport.
func (s *Socket) Flush() { s.transport.Flush() }

// FlushSoon is that of Transport.
func (s *Socket) FlushSoon() { s.transport.FlushSoon() }

// Backlog returns how many bytes wait for the network.
func (s *Socket) Backlog() int { return s.transport.Backlog() }

// Close sends a close frame, and reads on until the client answers or closeWait
// passes: Godot loses the reason if the connection drops any sooner.
func (s *Socket) Close(status uint16, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sendClose(append(binary.BigEndian.AppendUint16(nil, status), reason[:min(len(reason), maxCloseReason)]...))
}

func (s *Socket) sendClose(payload []byte) {
	if s.deadline == nil {
		s.write(opClose, payload)
		s.Flush()
		s.deadline = time.AfterFunc(closeWait, s.transport.Abort)
	}
}

func (s *Socket) control(opcode byte, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case opcode == opClose:
		s.sendClose(payload[:min(len(payload), 2)&^1])
		s.transport.Finish()
	case opcode == opPing && s.Backlog() < keptBuffer:
		s.write(opPong, payload)
		s.Flush()
	}
}

func (s *Socket) write(opcode byte, parts ...[]byte) (length int) {
	if s.deadline != nil {
		return 0
	}
	for _, part := range parts {
		length += len(part)
	}
	frame := appendHeader(s.frame, opcode, length)
	for _, part := range parts {
		frame = append(frame, part...)
	}
	s.transport.Write(frame)
	s.frame = emptied(frame)
	return length
}
