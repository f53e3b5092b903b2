package wire_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

func FuzzDecodeClient(f *testing.F) {
	golden := readGolden(f)
	for _, record := range slices.Concat(golden.Client, golden.BadClient) {
		f.Add([]byte(record.Hex))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		var first, second wire.ClientRecord
		if _, err := wire.DecodeClient(frame, &first); err != nil {
			if !fault.BadFrame.Is(err) {
				t.Fatalf("the error has no code: %v", err)
			}
			return
		}
		_, err := wire.DecodeClient(encodeClient(first), &second)
		if diff := cmp.Diff(first, second); diff != "" || err != nil {
			t.Fatalf("the record changed when written again: %v\n%s", err, diff)
		}
	})
}

func FuzzMirror(f *testing.F) {
	golden := readGolden(f)
	for _, record := range slices.Concat(golden.Server, golden.LaterServer, golden.BadServer) {
		f.Add([]byte(record.Hex))
	}
	for _, session := range golden.Sessions {
		for _, frame := range session.Frames {
			f.Add([]byte(frame.Hex))
		}
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if err := mirrorWithAda(t, golden).Read(frame, nil); err != nil && !fault.BadFrame.Is(err) {
			t.Fatalf("the error has no code: %v", err)
		}
	})
}
