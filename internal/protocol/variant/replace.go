package variant

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// Replace returns data with another value at the end of a path of keys (strings or
// int64s) and indexes, and the value that was there, if any. A nil value removes the item.
// The path may end in a new key, or just past an Array's last item. All other bytes
// stay, which a round trip through Go's types would not promise.
func Replace(data []byte, path []any, value Raw) (changed []byte, old Raw, err error) {
	if len(path) == 0 {
		return nil, nil, errors.New("the path is empty")
	}
	if err := Check(data, MaxDepth); err != nil {
		return nil, nil, err
	}
	var at slot
	for _, step := range path {
		if at.missing != nil {
			return nil, nil, at.missing
		}
		if at, err = findSlot(data, at.value, step); err != nil {
			return nil, nil, err
		}
	}
	from, rows := at.value, wordAt(data[at.count:])
	switch {
	case value == nil && at.missing != nil:
		return nil, nil, at.missing
	case value == nil:
		from, rows = at.start, rows-1
	case at.missing != nil:
		value, rows = slices.Concat(at.newKey, value), rows+1
	}
	changed = slices.Concat(data[:from], value, data[at.end:])
	binary.LittleEndian.PutUint32(changed[at.count:], rows)
	return changed, bytes.Clone(data[at.value:at.end]), Check(changed, MaxDepth)
}

// slot is where an item is, or would be added, as offsets.
type slot struct {
	count, start, value, end int
	// missing says that there is no such item yet, and newKey is what adding it would need.
	missing error
	newKey  Raw
}

func findSlot(data []byte, container int, step any) (at slot, err error) {
	d := decoder{scanner: scanner{rest: data[container:], maxDepth: MaxDepth}}
	offset := func() int { return len(data) - len(d.rest) }
	head := header(d.word())
	if head.kind() != kindArray && head.kind() != kindDictionary {
		return at, fmt.Errorf("%#v cannot be looked up in %s, which can only be replaced whole", step, head.kind())
	}
	columns, rows := d.container(head)
	at.count = offset() - word
	for row := range rows {
		at.start = offset()
		var key any = row
		if head.kind() == kindDictionary {
			if err := Unmarshal(d.raw(), &key); err != nil {
				return at, err
			}
		}
		at.value = offset()
		d.value(0)
		at.end = offset()
		if name, isName := key.(StringName); key == step || isName && string(name) == step {
			return at, nil
		}
	}
	at.start, at.value, at.end = offset(), offset(), offset()
	if head.kind() == kindArray {
		if at.missing = fmt.Errorf("an Array of size %d has no index %#v", rows, step); step != rows {
			return at, at.missing
		}
		return at, nil
	}
	at.missing = fmt.Errorf("there is no key %#v", step)
	if name, isText := step.(string); isText && columns[0] == kindStringName {
		step = StringName(name)
	}
	at.newKey, err = Marshal(step)
	return at, err
}
