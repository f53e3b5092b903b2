package variant_test

import (
	"bytes"
	"encoding/hex"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/testkit"
)

// sameBothWays holds what an interface gets from Godot's bytes, which encodes to the same bytes.
var sameBothWays = map[string]any{
	"null": nil, "true": true, "int": int64(-7), "wide int": int64(9007199254740993),
	"float": 0.5, "wide float": 0.1, "infinity": math.Inf(1),
	"empty string": "", "string": "héllo 🎲", "string name": variant.StringName("run"),
	"vector2": variant.Vector2{X: 1.5, Y: -2}, "vector2i": variant.Vector2i{X: 3, Y: -4},
	"vector3": variant.Vector3{X: 1, Y: 2, Z: 3.5}, "vector3i": variant.Vector3i{X: -1, Y: 2, Z: 3},
	"color": variant.Color{R: 1, G: 0.5, B: 0.25, A: 1}, "bytes": []byte{1, 2, 255},
	"array":      []any{int64(1), "a", []any{nil}},
	"dictionary": map[string]any{"a": int64(1), "b": map[string]any{"c": 2.5}},
	"int keys":   variant.Dictionary{{Key: int64(2), Value: "b"}, {Key: int64(1), Value: "a"}},
}

// intoGoTypes holds what a variable of each value's type gets from Godot's bytes.
var intoGoTypes = map[string]any{
	"name keys":   order{ItemName: "sword", Count: 2, Where: geom.Vec{X: 1, Y: 2}},
	"int keys":    map[int]string{1: "a", 2: "b"},
	"typed array": []int{1, 2}, "typed dictionary": map[string]float64{"a": 0.5}, "typed values": map[string]int{"a": 1},
	"node path": "/root/Player:position:x", "string name": "run", "bytes": []int{1, 2, 255},
	"vector2": geom.Vec{X: 1.5, Y: -2}, "vector3i": geom.Vec{X: -1, Y: 2, Z: 3},
	"rect2": [4]float64{1, 2, 3, 4}, "rect2i": []int{1, 2, 3, -4}, "transform2d": []float64{1, 0, 0, 1, 0, 0},
	"vector4": []float32{1, 2, 3, 4}, "vector4i": []int{1, 2, 3, 4}, "plane": []int{0, 1, 0, 5},
	"quaternion": []int{0, 0, 0, 1}, "aabb": []int{1, 2, 3, 4, 5, 6}, "basis": []int{1, 0, 0, 0, 1, 0, 0, 0, 1},
	"transform3d": []int{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "projection": [16]int{0: 1, 5: 1, 10: 1, 15: 1},
	"int32s": []int32{1, -2}, "int64s": []int64{9007199254740993}, "float32s": []float64{0.5}, "float64s": []float64{0.1},
	"strings": []string{"", "abc", "é"}, "vector2s": []geom.Vec{{X: 1, Y: 2}, {X: 3, Y: 4}},
	"vector3s": []geom.Vec{{X: 1, Y: 2, Z: 3}}, "colors": []variant.Color{{R: 1, A: 1}}, "vector4s": [][]int{{1, 2, 3, 4}},
}

func TestAgainstRealGodot(t *testing.T) {
	bought := order{ItemName: "sword", Count: 9007199254740993, Where: geom.Vec{X: 1, Y: 2, Z: 3}}
	flat, err := variant.MarshalFlat(bought)
	if err != nil {
		t.Fatal(err)
	}
	var args []string
	for _, data := range [][]byte{flat, encode(t, bought.Where), encode(t, []string{"a\x00b\xff"}), encode(t, map[int]bool(nil))} {
		args = append(args, hex.EncodeToString(data))
	}
	var godot struct {
		Encoded map[string]string `json:"encoded"`
		Read    []string          `json:"read"`
	}
	testkit.Godot{Script: "res://tests/variant/encoder.gd", Args: args}.Run(t).Await("values", &godot)

	if diff := cmp.Diff([]string{
		`{"count": 9007199254740993,"item_name": "sword","where": Vector2(1, 2)}`, "Vector3(1, 2, 3)", "[\"a\uFFFDb\uFFFD\"]", "{}",
	}, godot.Read); diff != "" {
		t.Errorf("Godot read other values from our bytes:\n%s", diff)
	}
	for name, text := range godot.Encoded {
		t.Run(name, func(t *testing.T) {
			data, err := hex.DecodeString(text)
			if err != nil {
				t.Fatal(err)
			}
			checkGodotsBytes(t, name, data)
		})
	}
}

func checkGodotsBytes(t *testing.T, name string, data []byte) {
	t.Helper()
	var dynamic any
	err := variant.Unmarshal(data, &dynamic)
	if strings.HasPrefix(name, "refused") {
		wantError(t, err, "cannot be sent")
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	for length := range data {
		wantError(t, variant.Check(data[:length], variant.MaxDepth), "truncated")
	}
	want, same := sameBothWays[name]
	if diff := cmp.Diff(want, dynamic); same && diff != "" {
		t.Error(diff)
	}
	if _, raw := dynamic.(variant.Raw); (same || raw) && !bytes.Equal(encode(t, dynamic), data) {
		t.Errorf("encoded again as %x, where Godot wrote %x", encode(t, dynamic), data)
	}
	want, typed := intoGoTypes[name]
	if !typed {
		if !same {
			t.Fatal("the test expects nothing of this value")
		}
		return
	}
	got := reflect.New(reflect.TypeOf(want))
	if err := variant.Unmarshal(data, got.Interface()); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got.Elem().Interface()); diff != "" {
		t.Error(diff)
	}
}
