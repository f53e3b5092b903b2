package trunk

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
)

// A record is a kind, a stream's id in 4 bytes, a length in 2, and that many bytes. docs/internals/trunks.md has the rules.
const (
	kindOpen = iota + 1
	kindData
	kindCredit
	kindBatch
	kindEnd
	kindBeat

	headerSize = 7
	maxPayload = 32 << 10
)

func appendRecord(out []byte, kind byte, id uint32, payload []byte) []byte {
	out = binary.LittleEndian.AppendUint32(append(out, kind), id)
	return append(binary.LittleEndian.AppendUint16(out, uint16(len(payload))), payload...)
}

// reader is the Receiver of a trunk's connection.
type reader struct {
	*Trunk
	// partial is the start of a record whose rest has not come.
	partial []byte
	// fed are the receivers that are owed a CaughtUp.
	fed []socket.Receiver
}

func (r *reader) Receive(data []byte, now time.Time) {
	r.quietBeats.Store(0)
	if len(r.partial) > 0 {
		r.partial = append(r.partial, data...)
		data = r.partial
	}
	for len(data) >= headerSize {
		size := headerSize + int(binary.LittleEndian.Uint16(data[5:]))
		if len(data) < size {
			break
		}
		if err := r.take(data[0], binary.LittleEndian.Uint32(data[1:]), data[headerSize:size], now); err != nil {
			r.Cut(err)
			return
		}
		data = data[size:]
	}
	r.partial = append(r.partial[:0], data...)
}

// CaughtUp also sends the credit that the records have earned.
func (r *reader) CaughtUp() {
	for _, receiver := range r.fed {
		receiver.CaughtUp()
	}
	clear(r.fed)
	r.fed = r.fed[:0]
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.owesAnswer {
		r.flush()
	}
}

func (*reader) Drained() {}

// take calls a stream's receiver with no lock held, since that may write.
func (r *reader) take(kind byte, id uint32, payload []byte, now time.Time) error {
	switch kind {
	case kindOpen:
		return r.takeOpen(id, string(payload))
	case kindData:
		receiver, err := r.takeData(id, len(payload))
		if receiver != nil {
			receiver.Receive(payload, now)
			r.fed = append(r.fed, receiver)
		}
		return err
	case kindCredit, kindBatch:
		if len(payload) != 4 {
			return fmt.Errorf("a record of kind %d has %d bytes", kind, len(payload))
		}
		then, err := r.takeNumber(kind, id, int(min(binary.LittleEndian.Uint32(payload), maxNumber)))
		if then != nil {
			then()
		}
		return err
	case kindEnd:
		r.takeEnd(id, payload)
	}
	return nil // A beat only needs to arrive, and a later release may have more kinds.
}

func (t *Trunk) takeOpen(id uint32, query string) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.cause != nil:
		return t.cause
	case t.accept == nil || t.streams[id] != nil || len(t.streams) >= MaxStreams:
		return fmt.Errorf("the other side may not open stream %d", id)
	}
	go t.accept(t.add(id), query)
	return nil
}

func (t *Trunk) takeData(id uint32, size int) (socket.Receiver, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.streams[id]
	if s == nil || s.ended {
		return nil, nil
	}
	if s.granted -= size; s.granted < 0 {
		return nil, errors.New("the other side sent more than its credit")
	}
	s.grant()
	return s.receiver, nil
}

func (t *Trunk) takeNumber(kind byte, id uint32, number int) (then func(), _ error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.streams[id]
	switch {
	case s == nil || s.ended:
		return nil, nil
	case kind == kindBatch:
		return s.takeBatch(number), nil
	case s.credit+number > Window:
		return nil, errors.New("the other side gave more credit than a stream may have")
	default:
		return s.takeCredit(number), nil
	}
}

func (t *Trunk) takeEnd(id uint32, refusal []byte) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if s := t.streams[id]; s != nil {
		s.refusal = string(refusal)
		s.end(nil)
		delete(t.streams, id)
	}
}
