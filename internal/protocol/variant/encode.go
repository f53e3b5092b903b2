package variant

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Marshal encodes a value, with each geom.Vec as a Vector3. Maps are sorted by
// key, so equal values give equal bytes. A nil slice or map is an empty one.
func Marshal(value any) ([]byte, error) { return marshal(make([]byte, 0, 4*word), value, kindVector3) }

// Append is Marshal onto the end of a buffer.
func Append(buffer []byte, value any) ([]byte, error) { return marshal(buffer, value, kindVector3) }

// MarshalFlat is Marshal with each geom.Vec as a Vector2.
func MarshalFlat(value any) ([]byte, error) {
	return marshal(make([]byte, 0, 4*word), value, kindVector2)
}

func marshal(buffer []byte, value any, vector kind) ([]byte, error) {
	e := encoder{vector: vector, out: buffer}
	if err := e.value(reflect.ValueOf(value), 0); err != nil {
		return nil, err
	}
	return e.out, nil
}

// maxSalvaged ends the salvage of a value that contains itself.
const maxSalvaged = 16 << 20

// Salvage is Marshal for a value that must be kept, and will lie inside so many containers.
// Whatever is nested too deep or is out of range becomes null. A type that Godot lacks still fails.
func Salvage(value any, depth int) ([]byte, error) {
	e := encoder{vector: kindVector3, salvages: true}
	err := e.value(reflect.ValueOf(value), depth)
	return e.out, err
}

type encoder struct {
	out      []byte
	vector   kind
	salvages bool
}

var (
	textMarshaler = reflect.TypeFor[encoding.TextMarshaler]()
	ownPackage    = reflect.TypeFor[Raw]().PkgPath()
	vecType       = reflect.TypeFor[geom.Vec]()
)

// form says how a type is encoded: by its kind, as one of Godot's own types, or as its text.
type form int

const (
	plainForm form = iota
	godotForm
	textForm
)

// forms caches formOf, whose questions to reflect would take most of an encoding's time.
var forms sync.Map

// plainTypes holds, by kind, the commonest types, which need no look-up.
var plainTypes = [reflect.UnsafePointer + 1]reflect.Type{
	reflect.Bool: reflect.TypeFor[bool](), reflect.Int: reflect.TypeFor[int](), reflect.Int64: reflect.TypeFor[int64](),
	reflect.Float64: reflect.TypeFor[float64](), reflect.String: reflect.TypeFor[string](),
}

func formOf(t reflect.Type) form {
	if t == plainTypes[t.Kind()] {
		return plainForm
	}
	if known, found := forms.Load(t); found {
		return known.(form)
	}
	found := plainForm
	if t == vecType || t.PkgPath() == ownPackage {
		found = godotForm
	} else if reflect.PointerTo(t).Implements(textMarshaler) {
		found = textForm
	}
	forms.Store(t, found)
	return found
}

func (e *encoder) value(value reflect.Value, depth int) error {
	start := len(e.out)
	err := e.wholeValue(value, depth)
	if err != nil && e.salvages && !IsUnsupportedType(err) && len(e.out) < maxSalvaged {
		e.out, err = appendWord(e.out[:start], kindNull), nil
	}
	return err
}

func (e *encoder) wholeValue(value reflect.Value, depth int) error {
	for hops := 0; value.Kind() == reflect.Pointer || value.Kind() == reflect.Interface; hops++ {
		if hops > MaxDepth {
			return tooDeep(MaxDepth)
		}
		value = value.Elem()
	}
	if !value.IsValid() {
		e.out = appendWord(e.out, kindNull)
		return nil
	}
	switch form := formOf(value.Type()); {
	case form == godotForm:
		return e.godotType(value, depth)
	case form == textForm:
		return e.selfMarshalled(value)
	case value.Kind() == reflect.Bool:
		e.bool(value.Bool())
	case value.CanInt():
		e.int(value.Int())
	case value.CanUint():
		if value.Uint() > math.MaxInt64 {
			return fmt.Errorf("%d is over the largest int of Godot", value.Uint())
		}
		e.int(int64(value.Uint()))
	case value.CanFloat():
		e.float(value.Float())
	case value.Kind() == reflect.String:
		e.text(kindString, value.String())
	case value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8:
		e.out = appendPadded(appendWord(e.out, kindBytes), value.Bytes())
	default:
		return e.container(value, depth+1)
	}
	return nil
}

func (e *encoder) godotType(value reflect.Value, depth int) error {
	switch typed := value.Interface().(type) {
	case geom.Vec:
		e.numbers(e.vector, typed.X, typed.Y, typed.Z)
	case Vector2:
		e.numbers(kindVector2, typed.X, typed.Y)
	case Vector2i:
		e.numbers(kindVector2i, typed.X, typed.Y)
	case Vector3:
		e.numbers(kindVector3, typed.X, typed.Y, typed.Z)
	case Vector3i:
		e.numbers(kindVector3i, typed.X, typed.Y, typed.Z)
	case Color:
		e.numbers(kindColor, typed.R, typed.G, typed.B, typed.A)
	case StringName:
		e.text(kindStringName, string(typed))
	case Raw:
		if len(typed) == 0 {
			typed = make(Raw, word)
		}
		return e.raw(typed, depth)
	default:
		return e.container(value, depth+1)
	}
	return nil
}

func (e *encoder) raw(raw Raw, depth int) error {
	err := Check(raw, MaxDepth-depth)
	if err != nil && e.salvages {
		var decoded any
		_ = Unmarshal(raw, &decoded) // What cannot be read stays null.
		if _, opaque := decoded.(Raw); !opaque {
			return e.value(reflect.ValueOf(decoded), depth)
		}
	}
	e.out = append(e.out, raw...)
	return err
}

func (e *encoder) selfMarshalled(value reflect.Value) error {
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	marshaler, _ := reflect.TypeAssert[encoding.TextMarshaler](pointer)
	text, err := marshaler.MarshalText()
	e.text(kindString, string(text))
	return err
}

func (e *encoder) bool(truth bool) {
	number := 0
	if truth {
		number = 1
	}
	e.out = appendWord(appendWord(e.out, kindBool), number)
}

func (e *encoder) int(n int64) {
	if int64(int32(n)) == n {
		e.out = appendWord(appendWord(e.out, kindInt), uint32(n))
		return
	}
	e.out = binary.LittleEndian.AppendUint64(appendWord(e.out, header(kindInt)|wideFlag), uint64(n))
}

func (e *encoder) float(n float64) {
	if float64(float32(n)) == n {
		e.numbers(kindFloat, n)
		return
	}
	e.out = binary.LittleEndian.AppendUint64(appendWord(e.out, header(kindFloat)|wideFlag), math.Float64bits(n))
}

func (e *encoder) numbers(of kind, numbers ...float64) {
	e.out = appendWord(e.out, of)
	for _, number := range numbers[:layouts[of].numbers] {
		if layouts[of].whole {
			e.out = appendWord(e.out, uint32(int32(math.Round(number))))
		} else {
			e.out = appendWord(e.out, math.Float32bits(float32(number)))
		}
	}
}

// text replaces what a Godot string cannot hold.
func (e *encoder) text(of kind, text string) {
	if !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 {
		text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	}
	e.out = appendPadded(appendWord(e.out, of), text)
}

func appendPadded[T string | []byte](data []byte, content T) []byte {
	data = append(appendWord(data, len(content)), content...)
	return append(data, "\x00\x00\x00"[:padding(len(content))]...)
}

func (e *encoder) container(value reflect.Value, depth int) error {
	if depth > MaxDepth {
		return tooDeep(MaxDepth)
	}
	switch {
	case value.Type() == reflect.TypeFor[Dictionary]():
		e.out = appendWord(appendWord(e.out, kindDictionary), value.Len())
		for _, pair := range value.Seq2() {
			if err := e.pair(pair.Field(0), pair.Field(1), depth); err != nil {
				return err
			}
		}
		return nil
	case value.Kind() == reflect.Slice, value.Kind() == reflect.Array:
		return e.array(value, depth)
	case value.Kind() == reflect.Map:
		return e.sortedMap(value, depth)
	case value.Kind() == reflect.Struct:
		return e.structure(value, depth)
	default:
		return unsupportedTypeError{value.Type()}
	}
}

func (e *encoder) array(value reflect.Value, depth int) error {
	e.out = appendWord(appendWord(e.out, kindArray), value.Len())
	for i := range value.Len() {
		if err := e.value(value.Index(i), depth); err != nil {
			return atIndex(i, err)
		}
	}
	return nil
}

func (e *encoder) pair(key, value reflect.Value, depth int) error {
	err := e.value(key, depth)
	if err == nil {
		err = e.value(value, depth)
	}
	if err != nil {
		return atKey(key, err)
	}
	return nil
}

func (e *encoder) sortedMap(value reflect.Value, depth int) error {
	type entry struct{ key, value reflect.Value }
	entries := make([]entry, 0, value.Len())
	for key, item := range value.Seq2() {
		entries = append(entries, entry{key, item})
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
	e.out = appendWord(appendWord(e.out, kindDictionary), len(entries))
	for _, entry := range entries {
		if err := e.pair(entry.key, entry.value, depth); err != nil {
			return err
		}
	}
	return nil
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	default:
		// A key that fails here fails again, with its path, when it is written.
		first, _ := Marshal(a.Interface())
		second, _ := Marshal(b.Interface())
		return bytes.Compare(first, second)
	}
}

func (e *encoder) structure(value reflect.Value, depth int) error {
	e.out = appendWord(appendWord(e.out, kindDictionary), 0)
	countAt, count := len(e.out)-word, uint32(0)
	for _, field := range fieldsOf(value.Type()) {
		item, insideNil := value.FieldByIndexErr(field.index)
		if insideNil != nil || field.omits(item) {
			continue
		}
		count++
		e.text(kindString, field.name)
		if err := e.value(item, depth); err != nil {
			return inField(field.name, err)
		}
	}
	binary.LittleEndian.PutUint32(e.out[countAt:], count)
	return nil
}
