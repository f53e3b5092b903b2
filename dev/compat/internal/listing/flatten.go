package listing

import "strconv"

// Flatten calls visit for each leaf of decoded JSON or of a decoded Variant. With a
// line for each, a value that only gained a key still has all of its old lines.
func Flatten(path string, value any, visit func(path string, leaf any)) {
	switch value := value.(type) {
	case map[string]any:
		for key, part := range value {
			Flatten(path+"."+key, part, visit)
		}
	case []any:
		visit(path+".length", len(value))
		for i, part := range value {
			Flatten(path+"."+strconv.Itoa(i), part, visit)
		}
	default:
		visit(path, value)
	}
}
