package socket

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const frameLimit = 70_000

// transcript is all that a parser passed on.
type transcript []string

func (t *transcript) Frame(payload []byte, _ time.Time) { *t = append(*t, "frame "+string(payload)) }

func (t *transcript) Fault(why *fault.Error) { *t = append(*t, why.Code) }

func (t *transcript) control(opcode byte, payload []byte) {
	*t = append(*t, map[byte]string{opClose: "close ", opPing: "ping ", opPong: "pong "}[opcode]+string(payload))
}

func parse(stream []byte, chunk int) transcript {
	var heard transcript
	s := &Socket{parser: parser{handler: &heard, control: heard.control}}
	s.SetLimiter(NewLimiter(Limits{Frame: frameLimit, Messages: 10, Bytes: frameLimit, Stall: time.Second}))
	now := time.Now()
	for part := range slices.Chunk(stream, chunk) {
		s.parser.Receive(part, now)
	}
	return heard
}

// masked is a client's frame, whose first byte is given whole.
func masked(first byte, payload string) []byte {
	mask := []byte{0x37, 0xfa, 0x21, 0x3d}
	frame := append(appendHeader(nil, 0, len(payload)), mask...)
	frame[0], frame[1] = first, frame[1]|maskedBit
	for i := range len(payload) {
		frame = append(frame, payload[i]^mask[i%maskSize])
	}
	return frame
}

var (
	long, longer = string(bytes.Repeat([]byte("ab"), 100)), string(bytes.Repeat([]byte("abc"), 22_000))
	farewell     = masked(0x88, "\x03\xe8")
)

var streams = map[string]struct {
	frames [][]byte
	want   transcript
}{
	"each form of length": {
		[][]byte{masked(0x82, ""), masked(0x82, "hi"), masked(0x82, long), masked(0x82, longer)},
		transcript{"frame ", "frame hi", "frame " + long, "frame " + longer},
	},
	"a ping between fragments": {
		[][]byte{masked(0x02, "one"), masked(0x89, "?"), masked(0x00, ""), masked(0x80, "two"), masked(0x82, "next")},
		transcript{"ping ?", "frame onetwo", "frame next"},
	},
	"fragments over the limit, then the close": {
		[][]byte{masked(0x02, longer), masked(0x80, longer), masked(0x82, "skipped"), masked(0x89, ""), farewell},
		transcript{"too_large", "close \x03\xe8"},
	},
	"a length of 2^64 - 1":      {[][]byte{{0x82}, bytes.Repeat([]byte{0xff}, 20)}, transcript{"too_large"}},
	"endless empty fragments":   {[][]byte{masked(0x02, ""), bytes.Repeat(masked(0x00, ""), 30)}, transcript{"rate_limited"}},
	"no mask":                   {[][]byte{{0x82, 1, 'x'}, farewell}, transcript{"bad_frame", "close \x03\xe8"}},
	"text":                      {[][]byte{masked(0x81, "x")}, transcript{"bad_frame"}},
	"a reserved bit":            {[][]byte{masked(0xc2, "x")}, transcript{"bad_frame"}},
	"a reserved opcode":         {[][]byte{masked(0x8b, "x")}, transcript{"bad_frame"}},
	"a long ping":               {[][]byte{masked(0x89, long)}, transcript{"bad_frame"}},
	"a fragmented ping":         {[][]byte{masked(0x09, "")}, transcript{"bad_frame"}},
	"a continuation of nothing": {[][]byte{masked(0x80, "x")}, transcript{"bad_frame"}},
	"a message inside another":  {[][]byte{masked(0x02, "x"), masked(0x82, "y")}, transcript{"bad_frame"}},
}

func TestFramesReadTheSameHoweverTheyAreCut(t *testing.T) {
	for name, test := range streams {
		for _, chunk := range []int{1, 3, 7, 1 << 20} {
			if diff := cmp.Diff(test.want, parse(slices.Concat(test.frames...), chunk)); diff != "" {
				t.Errorf("%s, in chunks of %d:\n%.500s", name, chunk, diff)
			}
		}
	}
}

func FuzzFrames(f *testing.F) {
	for _, test := range streams {
		stream := slices.Concat(test.frames...)
		f.Add(stream[:min(len(stream), 500)], byte(2))
	}
	f.Fuzz(func(t *testing.T, stream []byte, chunk byte) {
		if diff := cmp.Diff(parse(stream, len(stream)+1), parse(stream, int(chunk)+1)); diff != "" {
			t.Error(diff)
		}
	})
}
