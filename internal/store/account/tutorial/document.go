package tutorial

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const whitespace = " \t\r\n"

// document is valid JSON in UTF-8, with the file's own lines and columns.
type document []byte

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

func readDocument(file []byte) (document, error) {
	if wide := wideEncoding(file); wide != nil {
		var err error
		if file, err = wide.NewDecoder().Bytes(file); err != nil {
			return nil, err
		}
	}
	// Editors and crashes leave marks at either end.
	doc := document(bytes.TrimRight(bytes.TrimLeft(file, "\uFEFF"), whitespace+"\x00\x1a"))
	if len(doc) == 0 {
		return nil, errors.New("the file is empty; use the tutorial server's PlayerIDs.json, or a backup of it")
	}
	for at := 0; at < len(doc); {
		r, size := utf8.DecodeRune(doc[at:])
		if r == utf8.RuneError && size == 1 {
			return nil, doc.errorAt(at, "the text is not UTF-8 here, or the file is cut short; save it as UTF-8, or copy it again")
		}
		at += size
	}
	doc.blankTrailingCommas()
	if json.Valid(doc) {
		return doc, nil
	}
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(doc, new(any)))
	if !ok || strings.Contains(syntax.Error(), "unexpected end") || strings.HasPrefix(syntax.Error(), "invalid character ' '") && int(syntax.Offset) >= len(doc) {
		return nil, doc.errorAt(len(doc), "the file is truncated: it ends in the middle of an entry; copy it again, or use a backup")
	}
	return nil, doc.errorAt(int(syntax.Offset)-1, "this is not valid JSON (%s); correct it there", syntax)
}

// wideEncoding knows UTF-16 and UTF-32 by their mark, or by the zeros around the first character.
func wideEncoding(file []byte) encoding.Encoding {
	if len(file) < 4 {
		return nil
	}
	switch {
	case file[0] == 0 && file[1] == 0:
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case file[2] == 0 && file[3] == 0 && (file[1] == 0 || file[1] == 0xfe):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case file[0] == 0 || file[0] == 0xfe:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case file[1] == 0 || file[1] == 0xfe:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}

// blankTrailingCommas accepts what Godot's parser does. It works in place,
// where a lenient parser's tree would take many times the size of the file.
func (d document) blankTrailingCommas() {
	inString := false
	for at := 0; at < len(d); at++ {
		switch c := d[at]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			at++
		case !inString && (c == '}' || c == ']'):
			if before := bytes.TrimRight(d[:at], whitespace); bytes.HasSuffix(before, []byte(",")) {
				d[len(before)-1] = ' '
			}
		}
	}
}

func (d document) root() value {
	raw := bytes.TrimLeft(d, whitespace)
	return value{raw: raw, offset: len(d) - len(raw)}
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
			next.keyOffset = offset() + bytes.IndexByte(d[offset():], '"')
			key, err := decoder.Token()
			if err != nil {
				return err
			}
			next.key, _ = key.(string)
			if first, twice := seen[next.key]; twice {
				return d.errorAt(next.keyOffset, "duplicate key %.60q, first at %s; remove or rename one of the two", next.key, d.place(first))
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

func (d document) place(offset int) string {
	before := d[:offset]
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, column)
}

func (d document) errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("%s: %s", d.place(offset), fmt.Sprintf(format, args...))
}
