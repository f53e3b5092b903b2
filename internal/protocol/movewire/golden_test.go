package movewire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

// golden returns the payloads that the add-on's tests share, by name.
func golden(tb testing.TB, group string) map[string][]byte {
	tb.Helper()
	content, err := os.ReadFile(testkit.Root("godot-client", "tests", "golden", "movement.json"))
	if err != nil {
		tb.Fatal(err)
	}
	var groups map[string]map[string]string
	if err := json.Unmarshal(content, &groups); err != nil || len(groups[group]) == 0 {
		tb.Fatalf("no golden bytes for %s: %v", group, err)
	}
	payloads := map[string][]byte{}
	for name, text := range groups[group] {
		if payloads[name], err = hex.DecodeString(text); err != nil {
			tb.Fatal(err)
		}
	}
	return payloads
}

func agree(t *testing.T, payload, written []byte, want, read any, err error) {
	t.Helper()
	if !bytes.Equal(written, payload) || err != nil || !reflect.DeepEqual(read, want) {
		t.Errorf("wrote %x, want %x; read %+v, want %+v: %v", written, payload, read, want, err)
	}
}

func TestClientPayloadsMatchTheGoldenBytes(t *testing.T) {
	payloads := golden(t, "client")
	inputs := []step.Input{{X: 127}, {X: 127}, {X: -90, Y: 90, Jump: true}}
	first, read, err := ReadInputs(payloads["inputs"][1:], new([MaxInputs]step.Input))
	agree(t, payloads["inputs"], AppendInputs(nil, 300, inputs), []any{int64(300), inputs}, []any{first, read}, err)

	flat := Report{3, 1_000_000, geom.Vec{X: 100, Y: -2}, geom.Vec{X: 200}, geom.Vec{Z: 0.5}, false}
	report, err := ReadReport(payloads["report_2d"][1:], 2)
	agree(t, payloads["report_2d"], AppendReport(nil, flat, 2), flat, report, err)

	solid := Report{0, 5, geom.Vec{X: 1, Y: 2, Z: 3}, geom.Vec{Y: -1}, geom.Vec{Y: 0.5}, false}
	report, err = ReadReport(payloads["report_3d"][1:], 3)
	agree(t, payloads["report_3d"], AppendReport(nil, solid, 3), solid, report, err)
}

func TestServerPayloadsMatchTheGoldenBytes(t *testing.T) {
	want := Update{
		State: &State{300, 1, step.State{
			Position: step.Point{X: 1024, Y: -2048}, Velocity: step.Point{X: 3413}, Push: step.Point{Y: -5},
			Speed: 3413, JumpSpeed: 6827, Coyote: 7, AirJumps: 1, Floor: step.LiftPart(0), OnFloor: true, JumpHeld: true,
		}},
		Place:  &Place{2, Wall, geom.Vec{X: 1, Y: -2}},
		Push:   &geom.Vec{Z: 0.5},
		Traits: &Traits{Speed: 200, JumpSpeed: 400, Busy: true},
		Doors:  map[int]step.Timeline{0: {Solid: true, Flips: []int64{30, 90}}},
		Runs:   map[int]step.Run{1: {Start: -1, Stop: step.Never}},
	}
	written := AppendRun(AppendDoor(AppendTraits(nil, *want.Traits), 0, want.Doors[0]), 1, want.Runs[1])
	written = AppendPush(AppendPlace(AppendState(written, *want.State), *want.Place), *want.Push)
	payload := golden(t, "server")["every_item"]
	read, err := ReadUpdate(payload)
	agree(t, payload, written, want, read, err)
}

func TestMalformedPayloadsAreRefused(t *testing.T) {
	for name, payload := range golden(t, "bad_client") {
		_, _, err := ReadInputs(payload[1:], new([MaxInputs]step.Input))
		if payload[0] == KindReport {
			_, err = ReadReport(payload[1:], 2)
		}
		if err == nil {
			t.Errorf("%s was read", name)
		}
	}
	for name, payload := range golden(t, "bad_server") {
		if _, err := ReadUpdate(payload); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func FuzzReadUpdate(f *testing.F) {
	f.Add(golden(f, "server")["every_item"])
	f.Fuzz(func(t *testing.T, payload []byte) {
		if update, err := ReadUpdate(payload); err == nil && update.Place != nil && update.Place.Cause.String() == "" {
			t.Fatal("a cause has no name")
		}
	})
}
