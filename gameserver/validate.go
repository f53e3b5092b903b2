package gameserver

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// tagChecker is shared by all rooms, because it caches what it learns of each type.
var tagChecker = sync.OnceValue(func() *validator.Validate {
	checker := validator.New(validator.WithRequiredStructEnabled())
	checker.RegisterTagNameFunc(variant.FieldName)
	return checker
})

// decodeChecked decodes a client's value, and says in the client's terms what is wrong with it.
func decodeChecked(body []byte, maxDepth int, into any) error {
	if err := variant.Check(body, maxDepth); err != nil {
		return err
	}
	if err := variant.UnmarshalFinite(body, into); err != nil {
		return err
	}
	value := reflect.ValueOf(into).Elem()
	if value.Kind() == reflect.Pointer && value.IsNil() {
		return errors.New("the value is null")
	}
	if path, rule := brokenRule(value, false); rule != "" {
		return fmt.Errorf("%s breaks the rule %s", strings.TrimPrefix(path, "."), rule)
	}
	return nil
}

// brokenRule finds the first validate tag that a value breaks. The checker
// covers a struct's own structs, but enters a slice or map only on the tag
// "dive", and a forgotten one must not let a client past the tags inside.
func brokenRule(value reflect.Value, covered bool) (path, rule string) {
	switch value.Kind() {
	case reflect.Pointer:
		return brokenRule(value.Elem(), covered)
	case reflect.Struct:
		return brokenRuleOfStruct(value, covered)
	case reflect.Slice, reflect.Array, reflect.Map:
		for key, item := range value.Seq2() {
			if path, rule = brokenRule(item, false); rule != "" {
				return fmt.Sprintf("[%v]%s", key, path), rule
			}
		}
	default:
	}
	return "", ""
}

func brokenRuleOfStruct(value reflect.Value, covered bool) (path, rule string) {
	if !covered {
		if broken, ok := errors.AsType[validator.ValidationErrors](tagChecker().Struct(value.Interface())); ok {
			first := broken[0]
			path = strings.TrimPrefix(first.Namespace(), value.Type().Name()+".")
			return "." + path, strings.TrimSuffix(first.Tag()+"="+first.Param(), "=")
		}
	}
	for declared, field := range value.Fields() {
		embedded := declared.Anonymous && field.Kind() == reflect.Struct
		if !declared.IsExported() && !embedded || declared.Tag.Get("validate") == "-" {
			continue
		}
		if path, rule = brokenRule(field, true); rule != "" {
			return "." + variant.FieldName(declared) + path, rule
		}
	}
	return "", ""
}
