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

var malformed = map[string][]byte{
	"a short header":          packet(2, 2, "a")[:9],
	"short content":           packet(2, 2, "ab")[:11],
	"an unknown mode":         packet(2, 3, "a"),
	"a repeat of nothing":     packet(2, 2, ""),
	"a repeat of a broadcast": slices.Concat(packet(0, 2, "a"), packet(2, 2, "")),
	"a repeat to the same id": slices.Concat(packet(2, 2, "a"), packet(2, 2, "")),
}

func TestMalformedPacketsAreRefused(t *testing.T) {
	for name, body := range malformed {
		if readPackets(body, true, func(int32, []byte) {}) == nil {
			t.Errorf("%s was taken", name)
		}
	}
}

func TestOnlyAHostMayRepeat(t *testing.T) {
	body := slices.Concat(packet(2, 2, "a"), packet(3, 2, ""))
	for _, isHost := range []bool{true, false} {
		if why := readPackets(body, isHost, func(int32, []byte) {}); (why == nil) != isHost {
			t.Errorf("from a host (%v), a repeat gave %v", isHost, why)
		}
	}
}

func FuzzReadPackets(f *testing.F) {
	f.Add(slices.Concat(packet(2, 0, "abc"), packet(3, 0, ""), packet(-2, 1, "d")))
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
