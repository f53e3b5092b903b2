package tutorial

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

const whitespace = " \t\r\n"

// Place is a line and a column of the file, both from 1.
type Place struct{ Line, Column int }

func (p Place) String() string { return fmt.Sprintf("line %d, column %d", p.Line, p.Column) }

// after returns the place that follows text, which starts at p.
func (p Place) after(text []byte) Place {
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p, text = Place{p.Line + bytes.Count(text, []byte("\n")), 1}, text[last+1:]
	}
	return Place{p.Line, p.Column + utf8.RuneCount(text)}
}

// document is one entry of the file as a JSON object of its own: the separators
// before and after it have become braces, so every byte keeps its place.
type document struct {
	content []byte
	start   Place
}

// value is a JSON value and its place in the document.
type value struct {
	raw    []byte
	offset int
}

// member is a value inside an object or, with no key, inside an array.
type member struct {
	value
	key       string
	keyOffset int
}

func (v value) isObject() bool { return v.raw[0] == '{' }

// explain says why the document is not JSON in UTF-8.
func (d document) explain() error {
	for at := 0; at < len(d.content); {
		r, size := utf8.DecodeRune(d.content[at:])
		if r == utf8.RuneError && size == 1 {
			return d.errorAt(at, "the text is not UTF-8 here, or the file is cut short; save it as UTF-8, or copy it again")
		}
		at += size
	}
	d.blankTrailingCommas()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(d.content)).Decode(new(json.RawMessage))); ok {
		return d.errorAt(int(syntax.Offset)-1, "this is not valid JSON (%s); correct it there", syntax)
	}
	if len(d.content) > maxEntrySize {
		return d.errorAt(1, "the entry that follows is over %d bytes; if it lacks its closing brace, add that", maxEntrySize)
	}
	return d.errorAt(len(d.content), "the file is truncated: it ends in the middle of an entry; copy it again, or use a backup")
}

// blankTrailingCommas accepts what Godot's parser does.
func (d document) blankTrailingCommas() {
	inString := false
	for at := 0; at < len(d.content); at++ {
		switch c := d.content[at]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			at++
		case !inString && (c == '}' || c == ']'):
			if before := bytes.TrimRight(d.content[:at], whitespace); bytes.HasSuffix(before, []byte(",")) {
				d.content[len(before)-1] = ' '
			}
		}
	}
}

// eachMember visits what an object or an array holds, and refuses a duplicate key.
func (d document) eachMember(parent value, visit func(member) error) error {
	decoder := json.NewDecoder(bytes.NewReader(parent.raw))
	if _, err := decoder.Token(); err != nil {
		return err
	}
	offset := func() int { return parent.offset + int(decoder.InputOffset()) }
	seen := map[string]int{}
	for decoder.More() {
		var next member
		if parent.isObject() {
			next.keyOffset = offset() + bytes.IndexByte(d.content[offset():], '"')
			key, err := decoder.Token()
			if err != nil {
				return err
			}
			next.key, _ = key.(string)
			if first, twice := seen[next.key]; twice {
				return Duplicate(next.key, d.place(first), d.place(next.keyOffset))
			}
			seen[next.key] = next.keyOffset
		}
		if err := decoder.Decode((*json.RawMessage)(&next.raw)); err != nil {
			return err
		}
		next.offset = offset() - len(next.raw)
		if err := visit(next); err != nil {
			return err
		}
	}
	return nil
}

// checkKeys refuses a duplicate key at any depth, since a reader would drop one of its values.
func (d document) checkKeys(v value) error {
	if !v.isObject() && v.raw[0] != '[' {
		return nil
	}
	return d.eachMember(v, func(inner member) error { return d.checkKeys(inner.value) })
}

func (d document) place(offset int) Place { return d.start.after(d.content[:offset]) }

func (d document) errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", d.place(offset), fmt.Sprintf(format, args...))
}

// Duplicate is the error for a key that an object has twice.
func Duplicate(key string, first, second Place) error {
	return fmt.Errorf("%s: duplicate key %.60q, first at %s; remove or rename one of the two", second, key, first)
}
