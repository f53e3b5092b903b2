package gateway

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/go-playground/validator/v10"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

func newValidator() *validator.Validate {
	validate := validator.New(validator.WithRequiredStructEnabled())
	validate.RegisterTagNameFunc(func(field reflect.StructField) string {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		return name
	})
	return validate
}

// readArguments decodes and validates. No message repeats a value, which may be a secret.
func (g *Server) readArguments(text []byte, arguments any) error {
	if len(bytes.TrimSpace(text)) > 0 {
		if err := decodeObject(text, arguments); err != nil {
			return err
		}
	}
	err := g.validate.Struct(arguments)
	if broken, ok := errors.AsType[validator.ValidationErrors](err); ok {
		return fault.BadRequest.New("%q %s", broken[0].Field(), describeRule(broken[0]))
	}
	return err
}

func decodeObject(text []byte, object any) error {
	// The decoder would replace bad bytes, and so make two passwords equal.
	if !utf8.Valid(text) {
		return fault.BadRequest.New("the request is not UTF-8; encode its JSON so")
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(object)
	if err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) == 0 {
		return nil
	}
	if err == nil {
		return fault.BadRequest.New("text follows the JSON at byte %d; send one object", decoder.InputOffset())
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fault.BadRequest.New("the JSON is not an object; send {...}")
		}
		field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:] // Without the names of embedded structs.
		return fault.BadRequest.New("%q must be %s", field, describeType(mismatch.Type))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.BadRequest.New("the JSON is malformed at byte %d", syntax.Offset)
	}
	if field, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		return fault.BadRequest.New("there is no field %.64s; check its spelling", field)
	}
	return fault.BadRequest.New("the JSON is cut short; send one whole object")
}

func describeType(wanted reflect.Type) string {
	switch wanted.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Map, reflect.Struct:
		return "an object"
	default:
		return "a whole number"
	}
}

func describeRule(broken validator.FieldError) string {
	unit := ""
	switch broken.Kind() {
	case reflect.String:
		unit = " characters"
	case reflect.Slice:
		unit = " bytes"
	case reflect.Map:
		unit = " entries"
	default:
	}
	switch broken.Tag() {
	case "required":
		return "is missing or empty"
	case "max", "lte":
		return "must be at most " + broken.Param() + unit
	case "min", "gte":
		return "must be at least " + broken.Param() + unit
	default:
		return strings.TrimSpace("breaks the rule " + broken.Tag() + " " + broken.Param())
	}
}
