// Package savetext shows a stored save to an operator, and changes it as they say.
// It is the one part of the authserver's side that looks inside a save.
//
//	save, detail, err := savetext.Mending{Path: "stats.gold", To: "100"}.Apply(stored)
package savetext

import (
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Format writes a save much as GDScript would. flatLevels are those in 2D, as far as they are known.
func Format(data []byte, flatLevels []string) string {
	if len(data) == 0 {
		return "{}"
	}
	var value any
	if err := variant.Unmarshal(data, &value); err != nil {
		return fmt.Sprintf("This save is no Variant: %v\n\n%s", err, hex.Dump(data))
	}
	flattenPlace(value, flatLevels)
	return literal.Format(value)
}

// flattenPlace turns the position that the stock rules keep, which is a Vector3 in every level, into a Vector2 if its level is 2D.
func flattenPlace(save any, flatLevels []string) {
	file, _ := save.(map[string]any)
	parts, _ := file["parts"].(map[string]any)
	place, _ := parts["place"].(map[string]any)
	level, _ := place["level"].(string)
	if at, isVector := place["position"].(variant.Vector3); isVector && at.Z == 0 && slices.Contains(flatLevels, level) {
		place["position"] = variant.Vector2{X: at.X, Y: at.Y}
	}
}
