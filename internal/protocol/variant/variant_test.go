package variant_test

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

type order struct {
	ItemName string
	Count    int64
	Where    geom.Vec
}

type object = map[string]any

func encode(tb testing.TB, value any) []byte {
	tb.Helper()
	data, err := variant.Marshal(value)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func Example() {
	data, _ := variant.Marshal(map[string]any{"item_name": "sword", "count": 2.0})
	var bought order
	fmt.Println(variant.Unmarshal(data, &bought), bought.ItemName, bought.Count)
	// Output: <nil> sword 2
}

type Stats struct{ HP, Level int }

type Extra struct{ Title string }

type hero struct {
	Stats
	*Extra
	Level    string `json:"level"`
	Nickname string `json:"nick,omitempty"`
	Secret   string `json:"-"`
	Born     time.Time
	Died     time.Time `json:",omitzero"`
	Pet      *hero
	Blob     variant.Raw
	hidden   int
}

func TestAStructIsADictionary(t *testing.T) {
	born := time.Date(2001, 2, 3, 4, 5, 6, 0, time.UTC)
	var keys object
	data := encode(t, hero{Stats: Stats{HP: 3, Level: 9}, Level: "top", Secret: "s", Born: born, Blob: encode(t, 5), hidden: 1})
	if err := variant.Unmarshal(data, &keys); err != nil {
		t.Fatal(err)
	}
	want := object{"hp": int64(3), "level": "top", "born": "2001-02-03T04:05:06Z", "pet": nil, "blob": int64(5)}
	if diff := cmp.Diff(want, keys); diff != "" {
		t.Error(diff)
	}

	sent := hero{Extra: &Extra{"sir"}, Nickname: "n", Died: born, Blob: encode(t, "x"), Pet: &hero{Blob: encode(t, nil)}}
	var got hero
	if err := variant.Unmarshal(encode(t, sent), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(sent, got, cmp.AllowUnexported(hero{})); diff != "" {
		t.Error(diff)
	}
}

func TestFieldNamesAreSnakeCase(t *testing.T) {
	for name, want := range map[string]string{
		"X": "x", "HP": "hp", "MaxHP": "max_hp", "ItemID": "item_id", "ItemIDs": "item_ids", "NPCsSeen": "npcs_seen",
		"HTTPServer": "http_server", "Slot2": "slot2", "Slot2Item": "slot2_item", "Odd_Name": "odd_name", "XPUsed": "xp_used",
	} {
		if got := variant.FieldName(reflect.StructField{Name: name}); got != want {
			t.Errorf("%s became %s, want %s", name, got, want)
		}
	}
}

func TestEqualMapsGiveEqualBytes(t *testing.T) {
	for _, value := range []any{
		map[string]int{"a": 1, "b": 2, "c": 3, "d": 4}, map[int]int{-1: 1, 300: 2, 5: 3}, map[uint8]int{1: 1, 2: 2, 3: 3},
		map[any]int{1: 1, "a": 2, 2.5: 3, nil: 4}, map[geom.Vec]int{{X: 1}: 1, {Y: 1}: 2, {Z: 1}: 3},
	} {
		first := encode(t, value)
		for range 50 {
			if !bytes.Equal(encode(t, value), first) {
				t.Fatalf("%v has more than one encoding", value)
			}
		}
	}
}

func TestAValueThatDoesNotFitIsNamedByItsPath(t *testing.T) {
	type cart struct {
		Orders []order
		Small  int8
		Size   uint
		Ratio  float32
		Pair   [2]int
		ByName map[string]bool
		Keys   map[any]int
		When   time.Time
	}
	for want, value := range map[string]any{
		"orders[1].count: expected an int, but got a String":         object{"orders": []any{nil, object{"count": "2"}}},
		"orders[0].count: expected an int, but got 1.5":              object{"orders": []any{object{"count": 1.5}}},
		"orders[0].count: expected an int, but got 9.2233720368547":  object{"orders": []any{object{"count": math.Pow(2, 63)}}},
		"orders[0].count: expected an int, but got NaN":              object{"orders": []any{object{"count": math.NaN()}}},
		"orders[0].where: expected a Vector2 or Vector3, but got an": object{"orders": []any{object{"where": 1}}},
		"orders: expected an Array, but got a bool":                  object{"orders": true},
		"small: 128 is outside the range of int8":                    object{"small": 128},
		"size: -1 is outside the range of uint":                      object{"size": -1},
		"ratio: 1e+300 is outside the range of float32":              object{"ratio": 1e300},
		"pair: expected 2 items, but got 1":                          object{"pair": []int{1}},
		`by_name["a\n"]: expected a bool, but got an int`:            object{"by_name": object{"a\n": 1}},
		"keys: a key is a container":                                 object{"keys": variant.Dictionary{{Key: []int{}, Value: 1}}},
		"when: parsing time":                                         object{"when": "soon"},
		"in a key: expected a String, but got an int":                map[int]int{1: 1},
		"expected a Dictionary, but got a float":                     0.5,
	} {
		wantError(t, variant.Unmarshal(encode(t, value), new(cart)), want)
	}
	wantError(t, variant.Unmarshal(encode(t, 1), 1), "pass a pointer")
}

func TestWhatGodotCannotHoldIsRefused(t *testing.T) {
	loop := object{}
	loop["self"] = loop
	var pointsAtItself any
	pointsAtItself = &pointsAtItself
	for _, test := range []struct {
		want  string
		value any
	}{
		{`["f"][0]: Godot has no type for func()`, object{"f": []any{func() {}}}},
		{"over the largest int", uint64(math.MaxUint64)},
		{"nested more than 256 deep", loop},
		{"nested more than 256 deep", pointsAtItself},
		{"truncated", variant.Raw{2, 0, 0, 0}},
	} {
		_, err := variant.Marshal(test.value)
		wantError(t, err, test.want)
	}
}

func TestAClientsNumbersMustBeFinite(t *testing.T) {
	for _, value := range []any{math.NaN(), math.Inf(-1), geom.Vec{Y: math.Inf(1)}, object{"a": []float64{math.NaN()}}} {
		wantError(t, variant.UnmarshalFinite(encode(t, value), new(any)), "NaN or infinite")
	}
	if err := variant.UnmarshalFinite(encode(t, geom.Vec{X: 1}), new(any)); err != nil {
		t.Error(err)
	}
}

func TestCheck(t *testing.T) {
	nested := encode(t, []any{object{"a": []int{1}}, "text", geom.Vec{}})
	if allocations := testing.AllocsPerRun(10, func() {
		if err := variant.Check(nested, 3); err != nil {
			t.Error(err)
		}
	}); allocations != 0 {
		t.Errorf("Check allocated %v times", allocations)
	}
	wantError(t, variant.Check(nested, 2), "nested more than 2 deep")
	for text, want := range malformed {
		data, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		wantError(t, variant.Check(data, 32), want)
	}
}

var malformed = map[string]string{
	"00000000 00":                         "1 bytes follow",
	"63000000":                            "type 99",
	"01000100 01000000":                   "flags that are not known",
	"04000000 01000000 ff000000":          "not UTF-8",
	"04000000 01000000 00000000":          "has a NUL",
	"1c000000 ffffff7f":                   "truncated",
	"1f000000 ffffffff":                   "truncated",
	"1c000100 02000000 01000000 00000000": "null where its typed container needs an int",
	"1c000300 00000000 00000000":          "of objects",
	"16000000 01000000 00000000 00000000": "NodePath in a form",
}

func FuzzUnmarshal(f *testing.F) {
	for text := range malformed {
		data, _ := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
		f.Add(data)
	}
	for _, value := range sameBothWays {
		f.Add(encode(f, value))
	}
	f.Add(encode(f, hero{Pet: &hero{}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, typed := range []any{new(hero), new([]order), new(map[any][]string), new([][]geom.Vec), new(string)} {
			_ = variant.Unmarshal(data, typed) // It may refuse, but not panic.
		}
		var value, again any
		checked, err := variant.Check(data, variant.MaxDepth), variant.Unmarshal(data, &value)
		if (checked == nil) != (err == nil) {
			t.Fatalf("Check gave %v, but Unmarshal gave %v", checked, err)
		}
		if err != nil {
			return
		}
		encoded := encode(t, value)
		if err := variant.Unmarshal(encoded, &again); err != nil || !bytes.Equal(encode(t, again), encoded) {
			t.Fatalf("%x does not survive a round trip: %v", encoded, err)
		}
	})
}
