// Package literal writes Variants much as GDScript would, and reads them back, for operators.
// JSON would lose large integers, keys that are no strings, and the types of vectors.
//
//	value, err := literal.Parse(`{"gold": 5, "home": Vector2(1, 2)}`)
//	text := literal.Format(value)
package literal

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

// Format writes what variant.Unmarshal puts into an interface.
func Format(value any) string { return format(value, "") }

func format(value any, indent string) string {
	var items []string
	inner := indent + "  "
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return strconv.Quote(value)
	case float64:
		return floatText(value)
	case []any:
		for _, item := range value {
			items = append(items, format(item, inner))
		}
		return enclose("[", items, "]", indent)
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			items = append(items, strconv.Quote(key)+": "+format(value[key], inner))
		}
		return enclose("{", items, "}", indent)
	case variant.Dictionary:
		for _, pair := range value {
			items = append(items, format(pair.Key, inner)+": "+format(pair.Value, inner))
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
		return fmt.Sprintf("bytes_to_var(%s)", format([]byte(value), indent))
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

// floatText keeps a whole float from reading as an int.
func floatText(number float64) string {
	text := strings.ToUpper(strings.TrimPrefix(fmt.Sprint(number), "+"))
	if !strings.ContainsAny(text, ".EN") {
		return text + ".0"
	}
	return strings.Replace(text, "E", "e", 1)
}
