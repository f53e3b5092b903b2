package relay

import (
	"encoding/binary"
	"slices"
	"testing"
)

func packet(target int32, mode byte, content string) []byte {
	header := append(binary.LittleEndian.AppendUint32(nil, uint32(target)), mode, 0)
	return append(binary.LittleEndian.AppendUint32(header, uint32(len(content))), content...)
}

func repeat(count int32, gaps ...byte) []byte { return append(packet(count, 2, ""), gaps...) }

var malformed = map[string][]byte{
	"a short header":          packet(2, 2, "a")[:9],
	"short content":           packet(2, 2, "ab")[:11],
	"an unknown mode":         packet(2, 3, "a"),
	"a repeat of nothing":     repeat(1, 1),
	"a repeat of a broadcast": slices.Concat(packet(0, 2, "a"), repeat(1, 1)),
	"a repeat to the same id": slices.Concat(packet(2, 2, "a"), repeat(1, 0)),
	"a repeat of a repeat":    slices.Concat(packet(2, 2, "a"), repeat(1, 1), repeat(1, 1)),
	"a short repeat":          slices.Concat(packet(2, 2, "a"), repeat(2, 1)),
	"an id past 32 bits":      slices.Concat(packet(2, 2, "a"), repeat(1, 0xff, 0xff, 0xff, 0xff, 0x07)),
}

func TestMalformedPacketsAreRefused(t *testing.T) {
	for name, body := range malformed {
		if readPackets(body, true, func(int32, []byte) {}) == nil {
			t.Errorf("%s was taken", name)
		}
	}
}

func TestOnlyAHostMayRepeat(t *testing.T) {
	body := slices.Concat(packet(2, 2, "a"), repeat(2, 1, 0xac, 0x02))
	for isHost, want := range map[bool][]int32{true: {2, 3, 303}, false: {2}} {
		var targets []int32
		why := readPackets(body, isHost, func(target int32, _ []byte) { targets = append(targets, target) })
		if (why == nil) != isHost || !slices.Equal(targets, want) {
			t.Errorf("from a host (%v), a repeat reached %v and gave %v", isHost, targets, why)
		}
	}
}

func FuzzReadPackets(f *testing.F) {
	f.Add(slices.Concat(packet(2, 0, "abc"), repeat(2, 1, 5), packet(-2, 1, "d")))
	for _, body := range malformed {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		received := map[int32]int{}
		_ = readPackets(body, true, func(target int32, rest []byte) {
			length := int(binary.LittleEndian.Uint32(rest[lengthAt-peerSize:]))
			if length == 0 || peerSize+len(rest) != headerSize+length || rest[0] > reliableMode {
				t.Fatalf("the malformed packet %x was passed on", rest)
			}
			if received[target] += peerSize + len(rest); received[target] > len(body) {
				t.Fatalf("peer %d gets more than the %d bytes that were sent", target, len(body))
			}
		})
	})
}
