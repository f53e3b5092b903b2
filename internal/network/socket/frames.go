package socket

import (
	"encoding/binary"
	"math"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The framing of RFC 6455, section 5.2.
const (
	opContinuation = 0x0
	opText         = 0x1
	opBinary       = 0x2
	opClose        = 0x8
	opPing         = 0x9
	opPong         = 0xa

	finalBit     = 0x80
	reservedBits = 0x70
	opcodeBits   = 0x0f
	maskedBit    = 0x80

	maxShortLength = 125
	length16       = 126
	length64       = 127
	maskSize       = 4
	maxHeader      = 2 + 8 + maskSize
)

func appendHeader(out []byte, opcode byte, length int) []byte {
	switch {
	case length <= maxShortLength:
		return append(out, finalBit|opcode, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(out, finalBit|opcode, length16), uint16(length))
	default:
		return binary.BigEndian.AppendUint64(append(out, finalBit|opcode, length64), uint64(length))
	}
}

// parser turns a client's bytes into messages, however they are cut up. After
// a fault it skips messages, but still looks for the client's close frame.
type parser struct {
	handler Handler
	control func(opcode byte, payload []byte)
	limiter atomic.Pointer[Limiter]

	header     [maxHeader]byte
	headerRead int
	// left counts the payload still to come, once the header is whole.
	left       uint64
	mask       [maskSize]byte
	maskAt     int
	fragmented bool
	faulted    bool

	message, controlPayload []byte
}

func (*parser) CaughtUp() {}

func (*parser) Drained() {}

func (p *parser) Receive(data []byte, now time.Time) {
	for len(data) > 0 {
		if p.left == 0 {
			data = p.readHeader(data)
			if p.headerRead < p.headerSize() {
				return
			}
			p.begin(now)
		}
		count := min(p.left, uint64(len(data)))
		p.keep(data[:count])
		data, p.left = data[count:], p.left-count
		if p.left == 0 {
			p.finish(now)
		}
	}
}

func (p *parser) readHeader(data []byte) []byte {
	for len(data) > 0 && p.headerRead < p.headerSize() {
		count := copy(p.header[p.headerRead:p.headerSize()], data)
		p.headerRead, data = p.headerRead+count, data[count:]
	}
	return data
}

// headerSize is as much as is known from the bytes so far.
func (p *parser) headerSize() int {
	size := 2
	if p.headerRead < size {
		return size
	}
	if p.header[1]&maskedBit != 0 {
		size += maskSize
	}
	switch p.header[1] &^ maskedBit {
	case length16:
		return size + 2
	case length64:
		return size + 8
	default:
		return size
	}
}

func (p *parser) opcode() byte { return p.header[0] & opcodeBits }

func (p *parser) isFinal() bool { return p.header[0]&finalBit != 0 }

func (p *parser) begin(now time.Time) {
	switch p.left = uint64(p.header[1] &^ maskedBit); p.left {
	case length16:
		p.left = uint64(binary.BigEndian.Uint16(p.header[2:]))
	case length64:
		p.left = binary.BigEndian.Uint64(p.header[2:])
	}
	p.mask, p.maskAt = [maskSize]byte{}, 0
	if p.header[1]&maskedBit != 0 {
		copy(p.mask[:], p.header[p.headerRead-maskSize:])
	}
	if p.faulted {
		return
	}
	if why := p.check(now); why != nil {
		p.faulted, p.message = true, nil
		p.handler.Fault(why)
	}
}

func (p *parser) check(now time.Time) *fault.Error {
	allowed, opcode := p.limiter.Load(), p.opcode()
	if limit := uint64(allowed.Frame); p.left > limit || opcode < opClose && p.left+uint64(len(p.message)) > limit {
		return fault.TooLarge.New("a frame is over the limit of %d bytes; send less at once", limit)
	}
	if why := allowed.charge(int(p.left), now); why != nil {
		return why
	}
	switch {
	case p.header[0]&reservedBits != 0, p.header[1]&maskedBit == 0, opcode&^opClose > opBinary:
		return fault.BadFrame.New("a WebSocket frame is not masked, or uses a reserved bit or opcode")
	case opcode >= opClose && (!p.isFinal() || p.left > maxShortLength):
		return fault.BadFrame.New("a WebSocket control frame is fragmented or over 125 bytes")
	case opcode < opClose && p.fragmented != (opcode == opContinuation):
		return fault.BadFrame.New("the fragments of a WebSocket message are out of order")
	case opcode == opText:
		return fault.BadFrame.New("the play socket takes binary frames, and got text")
	default:
		return nil
	}
}

func (p *parser) keep(masked []byte) {
	into := &p.message
	if p.opcode() >= opClose {
		into = &p.controlPayload
		masked = masked[:min(len(masked), maxShortLength-len(*into))]
	} else if p.faulted {
		return
	}
	*into = append(*into, masked...)
	added := (*into)[len(*into)-len(masked):]
	for i := range added {
		added[i] ^= p.mask[(p.maskAt+i)%maskSize]
	}
	p.maskAt += len(added)
}

func (p *parser) finish(now time.Time) {
	p.headerRead = 0
	switch {
	case p.opcode() >= opClose:
		if !p.faulted || p.opcode() == opClose {
			p.control(p.opcode(), p.controlPayload)
		}
		p.controlPayload = p.controlPayload[:0]
	case p.faulted:
	case p.isFinal():
		p.handler.Frame(p.message, now)
		p.fragmented, p.message = false, emptied(p.message)
	default:
		p.fragmented = true
	}
}
