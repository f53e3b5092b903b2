package trunk

import (
	"encoding/binary"
	"encoding/json"
	"sync/atomic"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// leastGrant spares a record of credit for each record of data.
const leastGrant = Window / 4

// Stream is one play socket on a trunk. It is a socket.Transport.
type Stream struct {
	trunk *Trunk
	id    uint32
	// backlog is the length of waiting.
	backlog atomic.Int64

	// credit is what this side may still send, and granted what the other side may.
	credit, granted          int
	paused, finishing, ended bool
	batchFrom                int
	receiver                 socket.Receiver
	waiting                  []byte

	onBatch func(from int)
	refusal string
	// taken is closed by the first credit, which the other side gives when it starts to read.
	taken, done chan struct{}
}

var _ socket.Transport = (*Stream)(nil)

// change runs with the trunk's lock, and sends the records that it makes. It does nothing once the stream has ended.
func (s *Stream) change(apply func()) {
	s.trunk.mu.Lock()
	defer s.trunk.mu.Unlock()
	if s.ended {
		return
	}
	if apply(); s.trunk.owesAnswer {
		s.trunk.flush()
	}
}

// Serve implements socket.Transport.
func (s *Stream) Serve(receiver socket.Receiver) {
	s.change(func() {
		s.receiver = receiver
		s.grant()
	})
	if s.Backlog() == 0 {
		receiver.Drained() // A backlog may have drained with nobody to tell.
	}
	<-s.done
}

func (s *Stream) grant() {
	if owed := Window - s.granted; owed >= leastGrant && !s.paused && s.receiver != nil {
		s.granted = Window
		s.sendNumber(kindCredit, owed)
	}
}

func (s *Stream) sendNumber(kind byte, number int) {
	var payload [4]byte
	binary.LittleEndian.PutUint32(payload[:], uint32(number))
	s.trunk.send(kind, s.id, payload[:])
}

// Write implements socket.Transport.
func (s *Stream) Write(data []byte) int {
	s.trunk.mu.Lock()
	defer s.trunk.mu.Unlock()
	if s.ended || s.finishing {
		return 0
	}
	// While anything waits there is no credit, so the order is kept.
	if data = data[s.sendData(data):]; len(data) > 0 {
		s.waiting = append(s.waiting, data...)
		s.backlog.Store(int64(len(s.waiting)))
	}
	return len(s.waiting)
}

func (s *Stream) sendData(data []byte) (sent int) {
	for s.credit > 0 && sent < len(data) {
		size := min(len(data)-sent, s.credit, maxPayload)
		s.trunk.send(kindData, s.id, data[sent:sent+size])
		sent, s.credit = sent+size, s.credit-size
	}
	return sent
}

// takeCredit returns what to call once the lock is free, or nil.
func (s *Stream) takeCredit(credit int) func() {
	select {
	case <-s.taken:
	default:
		close(s.taken)
	}
	if s.credit += credit; len(s.waiting) == 0 {
		return nil
	}
	s.waiting = socket.Unwritten(s.waiting, s.sendData(s.waiting))
	s.backlog.Store(int64(len(s.waiting)))
	s.trunk.owesAnswer = true
	switch {
	case len(s.waiting) > 0:
	case s.finishing:
		s.end(nil)
	case s.receiver != nil:
		return s.receiver.Drained
	}
	return nil
}

// Flush implements socket.Transport.
func (s *Stream) Flush() { s.trunk.Flush() }

// FlushSoon implements socket.Transport. It waits only where the stream's socket could be read in batches.
func (s *Stream) FlushSoon() {
	t := s.trunk
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case s.batchFrom == 0 || len(t.streams) < s.batchFrom:
		t.flush()
	case !t.flushIsDue:
		t.flushIsDue = true
		t.flusher.Reset(flushDelay)
	}
}

// Backlog implements socket.Transport.
func (s *Stream) Backlog() int { return int(s.backlog.Load()) }

// Pause implements socket.Transport.
func (s *Stream) Pause() { s.change(func() { s.paused = true }) }

// Resume implements socket.Transport.
func (s *Stream) Resume() {
	s.change(func() {
		s.paused = false
		s.grant()
	})
}

// Batch implements socket.Transport. It is for the gateway to do, which has the socket.
func (s *Stream) Batch(from int) {
	s.change(func() {
		s.batchFrom = max(1, min(from, maxNumber))
		s.sendNumber(kindBatch, s.batchFrom)
	})
}

// OnBatch sets what to do when the other side calls Batch. Call it before anything is written.
func (s *Stream) OnBatch(batch func(from int)) { s.change(func() { s.onBatch = batch }) }

func (s *Stream) takeBatch(from int) func() {
	batch := s.onBatch
	if batch == nil {
		return nil
	}
	return func() { batch(from) }
}

// Finish implements socket.Transport.
func (s *Stream) Finish() {
	s.change(func() {
		if s.finishing = true; len(s.waiting) == 0 {
			s.end(nil)
		}
	})
}

// Abort implements socket.Transport.
func (s *Stream) Abort() { s.change(func() { s.end(nil) }) }

// Refuse takes the place of Serve, and makes the other side's Open fail with why.
func (s *Stream) Refuse(why *fault.Error) {
	refusal, _ := json.Marshal(why) // It holds only texts and numbers.
	s.change(func() { s.end(refusal) })
}

func (s *Stream) end(refusal []byte) {
	if !s.ended {
		s.ended, s.waiting = true, nil
		s.backlog.Store(0)
		s.trunk.send(kindEnd, s.id, refusal)
		close(s.done)
	}
}
