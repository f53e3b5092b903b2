package variant

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// field is one key of the Dictionary that stands for a struct.
type field struct {
	name                string
	index               []int
	omitEmpty, omitZero bool
}

var fieldCache sync.Map // reflect.Type to []field

func fieldsOf(structure reflect.Type) []field {
	if cached, ok := fieldCache.Load(structure); ok {
		fields, _ := cached.([]field)
		return fields
	}
	fields := collectFields(structure, nil, nil)
	fieldCache.Store(structure, fields)
	return fields
}

// collectFields flattens embedded structs. Of two fields with one name, the
// shallower wins, and then the first.
func collectFields(structure reflect.Type, index []int, parents []reflect.Type) []field {
	var fields []field
	add := func(next field) {
		twin := slices.IndexFunc(fields, func(f field) bool { return f.name == next.name })
		if twin < 0 {
			fields = append(fields, next)
		} else if len(next.index) < len(fields[twin].index) {
			fields[twin] = next
		}
	}
	parents = append(parents, structure)
	for declared := range structure.Fields() {
		tag := declared.Tag.Get("json")
		options := strings.Split(tag, ",")
		path := slices.Concat(index, declared.Index)
		embedded := embeddedStruct(declared)
		switch {
		case tag == "-", slices.Contains(parents, embedded):
		case embedded != nil && options[0] == "":
			for _, promoted := range collectFields(embedded, path, parents) {
				add(promoted)
			}
		case declared.IsExported():
			add(field{
				name: FieldName(declared), index: path,
				omitEmpty: slices.Contains(options[1:], "omitempty"),
				omitZero:  slices.Contains(options[1:], "omitzero"),
			})
		}
	}
	return fields
}

func embeddedStruct(declared reflect.StructField) reflect.Type {
	embedded := declared.Type
	if embedded.Kind() == reflect.Pointer && declared.IsExported() {
		embedded = embedded.Elem()
	}
	if !declared.Anonymous || embedded.Kind() != reflect.Struct {
		return nil
	}
	return embedded
}

// FieldName returns the key that stands for a struct's field: the name in its
// json tag, or its own name in snake_case, so that ItemIDs is item_ids.
func FieldName(declared reflect.StructField) string {
	if name, _, _ := strings.Cut(declared.Tag.Get("json"), ","); name != "" {
		return name
	}
	letters := []rune(declared.Name)
	var name strings.Builder
	for i, letter := range letters {
		if i > 0 && startsWord(letters[i-1], letters[i:]) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToLower(letter))
	}
	return name.String()
}

func startsWord(before rune, from []rune) bool {
	if !unicode.IsUpper(from[0]) || before == '_' {
		return false
	}
	if !unicode.IsUpper(before) {
		return true
	}
	lowerAt := func(i int) bool { return i < len(from) && unicode.IsLower(from[i]) }
	pluralOfInitials := lowerAt(1) && from[1] == 's' && !lowerAt(2)
	return lowerAt(1) && !pluralOfInitials
}

func (f field) omits(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Slice, reflect.Map:
		return f.omitEmpty && value.Len() == 0 || f.omitZero && value.IsNil()
	case reflect.Struct, reflect.Array:
		return f.omitZero && value.IsZero()
	default:
		return (f.omitEmpty || f.omitZero) && value.IsZero()
	}
}

// in returns the field inside a struct, and makes the embedded structs on the way to it.
func (f field) in(value reflect.Value) reflect.Value {
	for _, step := range f.index {
		value = throughPointers(value).Field(step)
	}
	return value
}

// throughPointers copies what each pointer points at, since others may share it.
func throughPointers(value reflect.Value) reflect.Value {
	for value.Kind() == reflect.Pointer {
		own := reflect.New(value.Type().Elem())
		if !value.IsNil() {
			own.Elem().Set(value.Elem())
		}
		value.Set(own)
		value = value.Elem()
	}
	return value
}
