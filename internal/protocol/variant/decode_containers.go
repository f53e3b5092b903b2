package variant

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// dynamicTypes holds what an interface gets for each kind, where that is not Raw.
var dynamicTypes = [kindCount]reflect.Type{
	kindBool:       reflect.TypeFor[bool](),
	kindInt:        reflect.TypeFor[int64](),
	kindFloat:      reflect.TypeFor[float64](),
	kindString:     reflect.TypeFor[string](),
	kindStringName: reflect.TypeFor[StringName](),
	kindVector2:    reflect.TypeFor[Vector2](),
	kindVector2i:   reflect.TypeFor[Vector2i](),
	kindVector3:    reflect.TypeFor[Vector3](),
	kindVector3i:   reflect.TypeFor[Vector3i](),
	kindColor:      reflect.TypeFor[Color](),
	kindArray:      reflect.TypeFor[[]any](),
	kindDictionary: reflect.TypeFor[Dictionary](),
	kindBytes:      reflect.TypeFor[[]byte](),
}

func (d *decoder) dynamic(target reflect.Value) error {
	natural := dynamicTypes[d.peek().kind()]
	if natural == nil {
		natural = reflect.TypeFor[Raw]()
	}
	value := reflect.New(natural).Elem()
	if err := d.into(value); err != nil {
		return err
	}
	if pairs, ok := reflect.TypeAssert[Dictionary](value); ok {
		value = reflect.ValueOf(pairs.simplest())
	}
	target.Set(value)
	return nil
}

// simplest returns a map[string]any if every key is text.
func (d Dictionary) simplest() any {
	byName := make(map[string]any, len(d))
	for _, pair := range d {
		switch key := pair.Key.(type) {
		case string:
			byName[key] = pair.Value
		case StringName:
			byName[string(key)] = pair.Value
		default:
			return d
		}
	}
	return byName
}

func (d *decoder) sequence(target reflect.Value) error {
	if d.peek().kind() == kindBytes && target.Kind() == reflect.Slice && target.Type().Elem().Kind() == reflect.Uint8 {
		d.word()
		target.SetBytes(bytes.Clone(d.bytes()))
		return nil
	}
	items, count := d.elements()
	switch {
	case items == nil:
		return d.mismatch(kindArray.String())
	case target.Kind() == reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), count, count))
	case count != target.Len():
		return fmt.Errorf("expected %d items, but got %d", target.Len(), count)
	}
	for i := range count {
		if err := items.into(target.Index(i)); err != nil {
			return atIndex(i, err)
		}
	}
	return nil
}

// elements returns a decoder of the items of anything that has some, or nil.
// Packed items are first given the headers that they went without.
func (d *decoder) elements() (items *decoder, count int) {
	head := d.peek()
	shape := layouts[head.kind()]
	if head.kind() != kindArray && head.kind() < kindBytes && shape.numbers < 2 {
		return nil, 0
	}
	d.word()
	var unpacked []byte
	switch {
	case head.kind() == kindArray:
		_, rows := d.container(head)
		return d, int(rows)
	case head.kind() == kindBytes:
		content := d.bytes()
		count = len(content)
		for _, item := range content {
			unpacked = appendWord(appendWord(unpacked, kindInt), int(item))
		}
	case head.kind() == kindStrings:
		count = int(d.word())
		for range count {
			unpacked = appendPadded(appendWord(unpacked, kindString), d.packedText())
		}
	case head.kind() > kindBytes:
		count = int(d.word())
		unpacked = d.unpack(head.element(), count)
	case shape.whole:
		count, unpacked = shape.numbers, d.unpack(header(kindInt), shape.numbers)
	default:
		count, unpacked = shape.numbers, d.unpack(header(kindFloat)|head&wideFlag, shape.numbers)
	}
	return &decoder{scanner{rest: unpacked}, d.finite}, count
}

func (d *decoder) unpack(element header, count int) []byte {
	unpacked := make([]byte, 0, count*(word+element.size()))
	for range count {
		unpacked = append(appendWord(unpacked, element), d.take(int64(element.size()))...)
	}
	return unpacked
}

// entries calls each with the decoder at every key of a Dictionary in turn.
func (d *decoder) entries(each func() error) error {
	if d.peek().kind() != kindDictionary {
		return d.mismatch(kindDictionary.String())
	}
	_, rows := d.container(header(d.word()))
	for range rows {
		if err := each(); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) entry(key, value reflect.Value) error {
	if err := d.into(key); err != nil {
		return fmt.Errorf("in a key: %s", err.Error())
	}
	if err := d.into(value); err != nil {
		return atKey(key, err)
	}
	return nil
}

func (d *decoder) pairs(target *Dictionary) error {
	*target = Dictionary{}
	return d.entries(func() error {
		var pair Pair
		err := d.entry(reflect.ValueOf(&pair.Key).Elem(), reflect.ValueOf(&pair.Value).Elem())
		*target = append(*target, pair)
		return err
	})
}

func (d *decoder) mapping(target reflect.Value) error {
	target.Set(reflect.MakeMap(target.Type()))
	return d.entries(func() error {
		key, value := reflect.New(target.Type().Key()).Elem(), reflect.New(target.Type().Elem()).Elem()
		if err := d.entry(key, value); err != nil {
			return err
		}
		if !key.Comparable() {
			return errors.New("a key is a container, which cannot be the key of a Go map")
		}
		target.SetMapIndex(key, value)
		return nil
	})
}

func (d *decoder) structure(target reflect.Value) error {
	fields := fieldsOf(target.Type())
	return d.entries(func() error {
		name, err := d.text()
		if err != nil {
			return fmt.Errorf("in a key: %w", err)
		}
		at := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
		if at < 0 {
			d.value(0)
			return nil
		}
		if err := d.into(fields[at].in(target)); err != nil {
			return inField(name, err)
		}
		return nil
	})
}
