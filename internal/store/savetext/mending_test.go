package savetext

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/testkit"
)

// typedArray is an Array[int] of 1 and 2.
const typedArray = "1c000100020000000200000002000000010000000200000002000000"

func saveOf(t *testing.T, level, spawn, parts string) service.Save {
	t.Helper()
	value, err := literal.Parse(`{"format": 1, "level": "` + level + `", "spawn": "` + spawn + `", "parts": ` + parts + `}`)
	testkit.Must(t, err)
	data, err := variant.Marshal(value)
	testkit.Must(t, err)
	return service.Save{Data: data, Level: level}
}

const parts = `{"z": {&"gold": 5, 7: true}, "bag": ["axe", "cup"], "a.b": 1, "ints": bytes_to_var("` + typedArray + `".hex_decode())}`

func TestAMendChangesOnlyItsOwnBytes(t *testing.T) {
	for _, c := range []struct {
		Mending
		from, to, detail string
	}{
		{Mending{Path: "z.gold", To: "9007199254740993"}, `: 5`, `: 9007199254740993`, `"z.gold" is 9007199254740993, was 5`},
		{Mending{Path: "z[7]", Remove: true}, `, 7: true`, ``, `"z[7]" is removed, was true`},
		{Mending{Path: "z.home", To: "Vector2(1, 2)"}, `true`, `true, "home": Vector2(1, 2)`, `"z.home" is Vector2(1, 2), was not there`},
		{Mending{Path: "bag[0]", Remove: true}, `"axe", `, ``, `was "axe"`},
		{Mending{Path: "bag[2]", To: "null"}, `"cup"`, `"cup", null`, `is null`},
		{Mending{Path: `["a.b"]`, To: `[]`}, `"a.b": 1`, `"a.b": []`, `was 1`},
		{Mending{Path: "ints[1]", To: "3"}, `02000000"`, `03000000"`, `was 2`},
	} {
		got, detail, err := c.Apply(saveOf(t, "town", "Gate", parts))
		want := saveOf(t, "town", "Gate", strings.Replace(parts, c.from, c.to, 1))
		if err != nil || !bytes.Equal(got.Data, want.Data) || got.Level != "town" || !strings.Contains(detail, c.detail) {
			t.Errorf("%+v gave %v, %q and\n%s", c.Mending, err, detail, hex.Dump(got.Data))
		}
	}
	got, _, err := Mending{Level: "cave"}.Apply(saveOf(t, "town", "Gate", parts))
	if err != nil || got.Level != "cave" || !bytes.Equal(got.Data, saveOf(t, "cave", "", parts).Data) {
		t.Errorf("another level gave %v and %s", err, Format(got.Data, nil))
	}
}

func TestAWrongMendIsRefusedWithItsCause(t *testing.T) {
	for mending, want := range map[Mending]string{
		{}: "one change", {Path: "z"}: "one change", {To: "1"}: "one change", {Path: "z", To: "1", Remove: true}: "one change",
		{Level: "cave", Reset: true}: "one change", {Path: "z.silver", Remove: true}: `no key "silver"`, {Path: "y.x", To: "1"}: `no key "y"`,
		{Path: "bag[3]", To: "1"}: "size 2 has no index 3", {Path: "bag.x", To: "1"}: `no index "x"`, {Path: "z.gold.x", To: "1"}: "replaced whole",
		{Path: "ints[0]", To: `"a"`}: "typed container", {Path: "[1]", To: "1"}: "key that is text", {Path: "z", To: "sword"}: "double quotes",
		{Level: "\xff"}: "UTF-8", {Level: "a\x00"}: "NUL", {Path: "z", To: `bytes_to_var("ff".hex_decode())`}: "truncated",
	} {
		if _, _, err := mending.Apply(saveOf(t, "town", "", parts)); !fault.BadRequest.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", mending, err, want)
		}
	}
}

func TestADamagedSaveCanOnlyBeReset(t *testing.T) {
	damaged := service.Save{Data: []byte("\x00\xffjunk"), Level: "town"}
	if _, _, err := (Mending{Level: "cave"}).Apply(damaged); err == nil || !strings.Contains(err.Error(), "only be reset") {
		t.Errorf("got %v", err)
	}
	if got, detail, err := (Mending{Reset: true}).Apply(damaged); err != nil || got.Data != nil || got.Level != "" || !strings.Contains(detail, "junk") {
		t.Errorf("got %+v, %q and %v", got, detail, err)
	}
}
