package gameserver

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"

	"github.com/tickhall/tickhall/internal/variant"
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
	return checkTags(reflect.ValueOf(into).Elem())
}

func checkTags(value reflect.Value) error {
	var err error
	switch kind := value.Kind(); {
	case kind == reflect.Pointer && value.IsNil():
		return errors.New("the value is null")
	case kind == reflect.Pointer:
		return checkTags(value.Elem())
	case kind == reflect.Struct:
		err = tagChecker().Struct(value.Interface())
	case kind == reflect.Map || kind == reflect.Slice && value.Type().Elem().Kind() != reflect.Uint8:
		err = tagChecker().Var(value.Interface(), "dive")
	}
	broken, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	first := broken[0]
	field := strings.TrimPrefix(first.Namespace(), value.Type().Name()+".")
	return fmt.Errorf("%s breaks the rule %s", field, strings.TrimSuffix(first.Tag()+"="+first.Param(), "="))
}
