package savetext

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestASaveIsShownAsGDScriptWouldWriteIt(t *testing.T) {
	for want, value := range map[string]any{
		"Vector2(500, 450.1)":      variant.Vector2{X: 500, Y: 450.1},
		"Vector2i(-1, 2000000001)": variant.Vector2i{X: -1, Y: 2000000001},
		"Vector3(1, 2, 0)":         variant.Vector3{X: 1, Y: 2},
		"Color(1, 0.5, 0, 1)":      variant.Color{R: 1, G: 0.5, A: 1},
		`[&"idle"]`:                []any{variant.StringName("idle")},
		`"00ff".hex_decode()`:      []byte{0, 255},
	} {
		data, err := variant.Marshal(value)
		testkit.Must(t, err)
		if got := Format(data, nil); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestThePlaceInA2DLevelIsShownIn2D(t *testing.T) {
	for level, want := range map[string]string{"town": "Vector2(500, 450)", "tower": "Vector3(500, 450, 0)"} {
		place := map[string]any{"level": level, "position": variant.Vector3{X: 500, Y: 450}}
		data, err := variant.Marshal(map[string]any{"parts": map[string]any{"place": place}})
		testkit.Must(t, err)
		if got := Format(data, []string{"town"}); !strings.Contains(got, want) {
			t.Errorf("in %s, got %s, want %s", level, got, want)
		}
	}
}
