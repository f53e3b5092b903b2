package wire

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// maxUintBytes keeps every uint inside GDScript's signed 64 bits.
const maxUintBytes = 9

func appendU16(frame []byte, n uint16) []byte { return binary.LittleEndian.AppendUint16(frame, n) }
func appendI64(frame []byte, n int64) []byte {
	return binary.LittleEndian.AppendUint64(frame, uint64(n))
}
func appendUint(frame []byte, n int64) []byte { return binary.AppendUvarint(frame, uint64(n)) }

func appendBytes[T string | []byte](frame []byte, content T) []byte {
	return append(appendUint(frame, int64(len(content))), content...)
}

// reader takes fields off a frame. After the first fault every read gives
// zero, so a decoder checks once, at its end.
type reader struct {
	rest    []byte
	problem string
}

func (r *reader) fail(problem string) {
	if r.problem == "" {
		r.problem = problem
	}
	r.rest = nil
}

func (r *reader) finish(recordType byte) ([]byte, error) {
	if r.problem != "" {
		return nil, fault.BadFrame.New("a record of type %d %s", recordType, r.problem)
	}
	return r.rest, nil
}

func (r *reader) take(count int64) []byte {
	if count > int64(len(r.rest)) {
		r.fail("is truncated")
		return nil
	}
	taken := r.rest[:count:count]
	r.rest = r.rest[count:]
	return taken
}

func (r *reader) u8() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) u16() uint16 {
	if taken := r.take(2); taken != nil {
		return binary.LittleEndian.Uint16(taken)
	}
	return 0
}

func (r *reader) i64() int64 {
	if taken := r.take(8); taken != nil {
		return int64(binary.LittleEndian.Uint64(taken))
	}
	return 0
}

func (r *reader) uint() int64 {
	n, size := binary.Uvarint(r.rest)
	switch {
	case size == 0 && len(r.rest) <= maxUintBytes:
		r.fail("is truncated")
	case size <= 0 || size > maxUintBytes:
		r.fail("holds a number of over 9 bytes")
	default:
		r.rest = r.rest[size:]
		return int64(n)
	}
	return 0
}

func (r *reader) int() int32 {
	n := r.uint()
	if n > math.MaxUint32 {
		r.fail("holds a coordinate of over 32 bits")
		return 0
	}
	return int32(n>>1) ^ -int32(n&1)
}

func (r *reader) bytes() []byte { return r.take(r.uint()) }

func (r *reader) text() []byte {
	text := r.bytes()
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		r.fail("holds text that is not UTF-8, or has a NUL")
	}
	return text
}

func (r *reader) name() []byte {
	name := r.text()
	if len(name) > MaxName {
		r.fail("holds a name of over 64 bytes")
	}
	return name
}
