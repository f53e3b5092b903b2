// Package socket is the server's end of a WebSocket, after the upgrade. Writing
// never blocks, and reading is pushed to a Handler, so that one Poller can read
// thousands of sockets in batches. A blocking library allows neither.
//
//	s := socket.New(conn, limits)
//	s.Serve(handler) // returns when the socket is closed
package socket

import (
	"encoding/binary"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	readSize = 2 << 10
	// keptBuffer is the largest buffer that a socket keeps while it is not needed.
	keptBuffer = 16 << 10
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
	conn   net.Conn
	parser parser
	poller atomic.Pointer[Poller]
	done   chan struct{}

	mu sync.Mutex
	// direct writes without blocking. It is nil where the connection cannot.
	direct *descriptor
	// out waits to be written, and writing is the length that a goroutine is blocked on.
	out, spare []byte
	writing    int
	writeOut   func()
	closeSent  bool
	// closeAfterWrite ends the socket as soon as out is written.
	closeAfterWrite bool
	closed          bool
	deadline        *time.Timer
}

// New takes over a connection whose handshake is done.
func New(conn net.Conn, limits Limits) *Socket {
	s := &Socket{conn: conn, direct: descriptorOf(conn), done: make(chan struct{})}
	s.writeOut = s.writeBlocking // bound once, so that starting it allocates nothing
	s.parser.control = s.control
	s.SetLimiter(NewLimiter(limits))
	return s
}

// Serve reads until the socket is closed, from either side.
func (s *Socket) Serve(handler Handler) {
	s.parser.handler = handler
	reader, buffer := Quiet(s.conn), make([]byte, readSize)
	for {
		count, err := reader.Read(buffer)
		s.parser.feed(buffer[:count], time.Now())
		if err != nil {
			s.Abort()
			return
		}
		if poller := s.poller.Load(); poller != nil && poller.adopt(s) {
			<-s.done
			return
		}
	}
}

// Batch lets a poller take over the reading, once it has enough sockets to pay.
// That delays each frame by up to BatchInterval.
func (s *Socket) Batch(poller *Poller) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.direct != nil && !s.closed && s.poller.CompareAndSwap(nil, poller) {
		poller.offered.Add(1)
	}
}

// Write sends the parts as one binary message, and returns its length. What the
// network does not take at once is copied, and counts in Backlog.
func (s *Socket) Write(parts ...[]byte) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.send(opBinary, parts...)
}

// Backlog returns how many bytes wait for the network.
func (s *Socket) Backlog() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.out) + s.writing
}

// Close sends a close frame, and reads on until the client answers or closeWait
// passes: Godot loses the reason if the connection drops any sooner.
func (s *Socket) Close(status uint16, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sendClose(append(binary.BigEndian.AppendUint16(nil, status), reason[:min(len(reason), maxCloseReason)]...))
}

// Abort drops the connection at once.
func (s *Socket) Abort() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.abort()
}

func (s *Socket) abort() {
	if s.closed {
		return
	}
	s.closed, s.out = true, nil
	if s.deadline != nil {
		s.deadline.Stop()
	}
	if poller := s.poller.Load(); poller != nil {
		poller.offered.Add(-1)
	}
	if !s.direct.release() {
		go s.conn.Close() // Closing TLS can block, and nobody is left to tell.
	}
	close(s.done)
}

func (s *Socket) sendClose(payload []byte) {
	if s.closeSent || s.closed {
		return
	}
	s.deadline = time.AfterFunc(closeWait, s.Abort)
	s.send(opClose, payload)
	s.closeSent = true
}

func (s *Socket) control(opcode byte, payload []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case opcode == opClose:
		s.closeAfterWrite = true
		s.sendClose(payload[:min(len(payload), 2)&^1])
		s.push()
	case opcode == opPing && len(s.out) < keptBuffer:
		s.send(opPong, payload)
	}
}

func (s *Socket) send(opcode byte, parts ...[]byte) (length int) {
	if s.closeSent || s.closed {
		return 0
	}
	for _, part := range parts {
		length += len(part)
	}
	s.out = appendHeader(s.out, opcode, length)
	for _, part := range parts {
		s.out = append(s.out, part...)
	}
	s.push()
	return length
}

// push writes what the network takes at once, and arranges for the rest.
func (s *Socket) push() {
	if s.writing > 0 || s.closed {
		return
	}
	if s.direct != nil && len(s.out) > 0 {
		count, err := s.direct.write(s.out)
		if err != nil {
			s.abort()
			return
		}
		s.out = unwritten(s.out, count)
	}
	switch {
	case len(s.out) == 0 && s.closeAfterWrite:
		s.abort()
	case s.direct.watchWritable(len(s.out) > 0):
	case len(s.out) > 0:
		s.out, s.spare, s.writing = s.spare[:0], s.out, len(s.out)
		go s.writeOut()
	}
}

func (s *Socket) writeBlocking() {
	_, err := s.conn.Write(s.spare)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spare, s.writing = emptied(s.spare), 0
	if err != nil {
		s.abort()
	}
	s.push()
}

// unwritten copies a short rest, which would pin a large buffer for good.
func unwritten(buffer []byte, written int) []byte {
	if rest := buffer[written:]; len(rest) <= keptBuffer {
		return append(emptied(buffer), rest...)
	}
	return buffer[written:]
}

func emptied(buffer []byte) []byte {
	if cap(buffer) > keptBuffer {
		return nil
	}
	return buffer[:0]
}
