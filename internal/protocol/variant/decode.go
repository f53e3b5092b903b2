package variant

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Unmarshal decodes data into what a pointer points at. An error names the
// path to the part that does not fit, and keeps no reference to data.
//
// A whole float fits an integer, any Vector2 or Vector3 fits a geom.Vec, a
// StringName or NodePath fits a string, and packed arrays and the other
// mathematical types fit slices. Keys that a struct lacks are ignored. Null
// clears a pointer, slice, map or interface, and leaves anything else alone.
// Maps, slices and pointers are replaced, and never written through.
//
// An interface gets nil, bool, int64, float64, string, []byte, []any,
// map[string]any or one of this package's types; Raw stands for all the rest.
func Unmarshal(data []byte, into any) error { return unmarshal(data, into, false) }

// UnmarshalFinite is Unmarshal for a value from a client. It refuses to decode
// NaN or infinity, which would slip past the comparisons of game code.
func UnmarshalFinite(data []byte, into any) error { return unmarshal(data, into, true) }

func unmarshal(data []byte, into any, finite bool) error {
	pointer := reflect.ValueOf(into)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return fmt.Errorf("cannot decode into %T; pass a pointer to a variable", into)
	}
	if err := Check(data, MaxDepth); err != nil {
		return err
	}
	d := decoder{scanner{rest: data, maxDepth: MaxDepth}, finite}
	return d.into(pointer.Elem())
}

// decoder reads bytes that have passed Check.
type decoder struct {
	scanner
	finite bool
}

var errNotFinite = errors.New("the number is NaN or infinite")

func (d *decoder) peek() header { return header(wordAt(d.rest)) }

func (d *decoder) raw() Raw {
	start := d.rest
	d.value(0)
	return bytes.Clone(start[:len(start)-len(d.rest)])
}

func (d *decoder) into(target reflect.Value) error {
	if d.peek().kind() == kindNull && target.Type() != reflect.TypeFor[Raw]() {
		d.word()
		switch target.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
			target.SetZero()
		default:
		}
		return nil
	}
	target = throughPointers(target)
	switch typed := target.Addr().Interface().(type) {
	case *Raw:
		*typed = d.raw()
		return nil
	case *geom.Vec, *Vector2, *Vector2i, *Vector3, *Vector3i:
		return d.parts(target, "a Vector2 or Vector3", kindVector2, kindVector2i, kindVector3, kindVector3i)
	case *Color:
		return d.parts(target, kindColor.String(), kindColor)
	case *Dictionary:
		return d.pairs(typed)
	case encoding.TextUnmarshaler:
		text, err := d.text()
		if err != nil {
			return err
		}
		return typed.UnmarshalText([]byte(text))
	default:
		return d.byKind(target)
	}
}

func (d *decoder) byKind(target reflect.Value) error {
	switch {
	case target.Kind() == reflect.Bool:
		if d.peek().kind() != kindBool {
			return d.mismatch(kindBool.String())
		}
		d.word()
		target.SetBool(d.word() != 0)
		return nil
	case target.CanInt(), target.CanUint():
		return d.integer(target)
	case target.CanFloat():
		return d.float(target)
	case target.Kind() == reflect.String:
		text, err := d.text()
		target.SetString(text)
		return err
	case target.Kind() == reflect.Slice, target.Kind() == reflect.Array:
		return d.sequence(target)
	case target.Kind() == reflect.Map:
		return d.mapping(target)
	case target.Kind() == reflect.Struct:
		return d.structure(target)
	case target.Kind() == reflect.Interface && target.NumMethod() == 0:
		return d.dynamic(target)
	default:
		return fmt.Errorf("no Variant decodes into %s", target.Type())
	}
}

func (d *decoder) mismatch(wanted string) error {
	return fmt.Errorf("expected %s, but got %s", wanted, d.peek().kind())
}

// numbers takes a value that is made of numbers, if it is of an accepted kind.
func (d *decoder) numbers(wanted string, accepted ...kind) (header, []byte, error) {
	head := d.peek()
	for _, candidate := range accepted {
		if head.kind() != candidate {
			continue
		}
		body := d.take(int64(word + head.size()))[word:]
		for i := range layouts[candidate].numbers {
			if d.finite && head.number(body, i)*0 != 0 {
				return 0, nil, errNotFinite
			}
		}
		return head, body, nil
	}
	return 0, nil, d.mismatch(wanted)
}

func (d *decoder) parts(target reflect.Value, wanted string, accepted ...kind) error {
	head, body, err := d.numbers(wanted, accepted...)
	if err != nil {
		return err
	}
	target.SetZero()
	for i := range layouts[head.kind()].numbers {
		target.Field(i).SetFloat(head.number(body, i))
	}
	return nil
}

func (d *decoder) integer(target reflect.Value) error {
	head, body, err := d.numbers(kindInt.String(), kindInt, kindFloat)
	if err != nil {
		return err
	}
	n := head.integer(body)
	if head.kind() == kindFloat {
		number := head.number(body, 0)
		if number != math.Trunc(number) || number < math.MinInt64 || number >= -math.MinInt64 {
			return fmt.Errorf("expected an int, but got %v", number)
		}
		n = int64(number)
	}
	switch {
	case target.CanInt() && !target.OverflowInt(n):
		target.SetInt(n)
	case target.CanUint() && n >= 0 && !target.OverflowUint(uint64(n)):
		target.SetUint(uint64(n))
	default:
		return fmt.Errorf("%d is outside the range of %s", n, target.Kind())
	}
	return nil
}

func (d *decoder) float(target reflect.Value) error {
	head, body, err := d.numbers("a number", kindFloat, kindInt)
	if err != nil {
		return err
	}
	number := head.number(body, 0)
	if target.OverflowFloat(number) {
		return fmt.Errorf("%v is outside the range of %s", number, target.Kind())
	}
	target.SetFloat(number)
	return nil
}

func (d *decoder) text() (string, error) {
	switch d.peek().kind() {
	case kindString, kindStringName:
		d.word()
		return string(d.bytes()), nil
	case kindNodePath:
		d.word()
		return d.pathText(), nil
	default:
		return "", d.mismatch(kindString.String())
	}
}

func (d *decoder) pathText() string {
	names, subnames, absolute := d.nodePath()
	var path []byte
	if absolute {
		path = append(path, '/')
	}
	for i := range names + subnames {
		if i >= names {
			path = append(path, ':')
		} else if i > 0 {
			path = append(path, '/')
		}
		path = append(path, d.bytes()...)
	}
	return string(path)
}
