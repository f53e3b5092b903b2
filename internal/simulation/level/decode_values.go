package level

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

func decodeValues(raw map[string]any) (Values, error) {
	values := make(Values, len(raw))
	for key, value := range raw {
		decoded, err := decodeValue(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		// The exporter doubles a leading $, so that no key looks like a tag.
		values[strings.TrimPrefix(key, "$")] = decoded
	}
	return values, nil
}

func decodeValue(raw any) (any, error) {
	switch raw := raw.(type) {
	case json.Number:
		if strings.ContainsAny(string(raw), ".eE") {
			return raw.Float64()
		}
		return raw.Int64()
	case []any:
		for i := range raw {
			var err error
			if raw[i], err = decodeValue(raw[i]); err != nil {
				return nil, err
			}
		}
	case map[string]any:
		return decodeObject(raw)
	}
	return raw, nil
}

func decodeObject(raw map[string]any) (any, error) {
	if id, ok := raw["$node"].(string); ok {
		return Ref(id), nil
	}
	if text, ok := raw["$float"].(string); ok {
		return strconv.ParseFloat(text, 64)
	}
	if parts, ok := raw["$vector"].([]any); ok && len(parts) <= 3 {
		if _, err := decodeValue(parts); err != nil {
			return nil, err
		}
		var vec [3]float64
		for i, part := range parts {
			vec[i] = toFloat(part)
		}
		return geom.Vec{X: vec[0], Y: vec[1], Z: vec[2]}, nil
	}
	if class, ok := raw["$resource"].(string); ok {
		path, _ := raw["path"].(string)
		inner, _ := raw["values"].(map[string]any)
		values, err := decodeValues(inner)
		return &Resource{Class: class, Path: path, Values: values}, err
	}
	values, err := decodeValues(raw)
	return map[string]any(values), err
}

func toFloat(value any) float64 {
	if whole, ok := value.(int64); ok {
		return float64(whole)
	}
	number, _ := value.(float64)
	return number
}
