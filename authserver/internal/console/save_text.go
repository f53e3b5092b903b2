package console

import (
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// saveText writes a save much as GDScript would. JSON would lose large
// integers, keys that are no strings, and the types of vectors.
func saveText(data []byte) string {
	if len(data) == 0 {
		return "{}"
	}
	var value any
	if err := variant.Unmarshal(data, &value); err != nil {
		return fmt.Sprintf("This save is no Variant: %v\n\n%s", err, hex.Dump(data))
	}
	return valueText(value, "")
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
	default:
		return strings.TrimPrefix(fmt.Sprintf("%T(%v)", value, value), "variant.")
	}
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
