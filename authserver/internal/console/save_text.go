package console

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// saveText writes a save much as GDScript would. JSON would lose large
// integers, keys that are no strings, and the types of vectors.
func saveText(data []byte, flatLevels []string) string {
	if len(data) == 0 {
		return "{}"
	}
	var value any
	if err := variant.Unmarshal(data, &value); err != nil {
		return fmt.Sprintf("This save is no Variant: %v\n\n%s", err, hex.Dump(data))
	}
	flattenPlace(value, flatLevels)
	return valueText(value, "")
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

func valueText(value any, indent string) string {
	var items []string
	inner := indent + "  "
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(value)
	case bool, int64, float64:
		return fmt.Sprint(value)
	case []any:
		for _, item := range value {
			items = append(items, valueText(item, inner))
		}
		return enclose("[", items, "]", indent)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, strconv.Quote(key)+": "+valueText(value[key], inner))
		}
		return enclose("{", items, "}", indent)
	case variant.Dictionary:
		for _, pair := range value {
			items = append(items, valueText(pair.Key, inner)+": "+valueText(pair.Value, inner))
		}
		return enclose("{", items, "}", indent)
	case variant.Vector2:
		return constructor("Vector2", value.X, value.Y)
	case variant.Vector2i:
		return constructor("Vector2i", value.X, value.Y)
	case variant.Vector3:
		return constructor("Vector3", value.X, value.Y, value.Z)
	case variant.Vector3i:
		return constructor("Vector3i", value.X, value.Y, value.Z)
	case variant.Color:
		return constructor("Color", value.R, value.G, value.B, value.A)
	case variant.StringName:
		return "&" + strconv.Quote(string(value))
	case []byte:
		return fmt.Sprintf("%q.hex_decode()", hex.EncodeToString(value))
	case variant.Raw:
		return fmt.Sprintf("bytes_to_var(%s)", valueText([]byte(value), indent))
	default:
		return fmt.Sprint(value)
	}
}

func constructor(name string, numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		bits := 64
		if float64(float32(number)) == number && number != math.Trunc(number) {
			bits = 32 // As Godot stored it, so that 0.1 is not shown as 0.10000000149.
		}
		texts[i] = strconv.FormatFloat(number, 'f', -1, bits)
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

// enclose keeps a short collection on one line.
func enclose(opening string, items []string, closing, indent string) string {
	const shortLine = 48
	if line := strings.Join(items, ", "); len(line) <= shortLine {
		return opening + line + closing
	}
	start := "\n" + indent + "  "
	return opening + start + strings.Join(items, ","+start) + "\n" + indent + closing
}
