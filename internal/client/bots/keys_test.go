package bots

import (
	"encoding/json"
	"math"
	"reflect"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestABotFindsAGamesKeysByTheirNames(t *testing.T) {
	const actions = `"actions": [{"name": "pickup"}, {"name": "move_left"}, {"name": "Move Right"}, {"name": "forward"}, {"name": "jump"}]`
	for _, row := range []struct {
		values string
		want   movewire.Controls
	}{
		{`[{"name": "aim", "size": 2}]`, movewire.Controls{Actions: []movewire.Action{
			{Index: 2, Strength: 255, RawStrength: 255, Flags: movewire.Held},
			{Index: 4, Strength: 255, RawStrength: 255, Flags: movewire.Held | movewire.JustPressed},
		}}},
		{`[{"name": "aim", "size": 2}, {"name": "Head:rotation:y", "size": 1}]`, movewire.Controls{Values: []float32{0, 0, -math.Pi / 2}, Actions: []movewire.Action{
			{Index: 3, Strength: 255, RawStrength: 255, Flags: movewire.Held},
			{Index: 4, Strength: 255, RawStrength: 255, Flags: movewire.Held | movewire.JustPressed},
		}}},
	} {
		var layout movewire.Layout
		testkit.Must(t, json.Unmarshal([]byte(`{`+actions+`, "values": `+row.values+`}`), &layout))
		if got := controlsFor(&layout, geom.Vec{X: 1}, true); !reflect.DeepEqual(got, row.want) {
			t.Errorf("with %s: got %+v, want %+v", row.values, got, row.want)
		}
	}
}
