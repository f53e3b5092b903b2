package variant

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

var (
	errTruncated = errors.New("the value is truncated")
	errText      = errors.New("the value holds text that is not UTF-8, or has a NUL")
)

// Check reports why data is not exactly one Variant that Godot decodes without
// complaint, with containers at most maxDepth deep. It allocates only to fail.
func Check(data []byte, maxDepth int) error {
	s := scanner{rest: data, maxDepth: min(maxDepth, MaxDepth)}
	return s.whole()
}

// CheckFinite is Check for a client's value that is passed on undecoded. It also refuses NaN and infinity.
func CheckFinite(data []byte) error {
	s := scanner{rest: data, maxDepth: MaxDepth, checksNumbers: true}
	return s.whole()
}

func (s *scanner) whole() error {
	s.value(0)
	if s.err == nil && len(s.rest) > 0 {
		return fmt.Errorf("%d bytes follow the end of the value", len(s.rest))
	}
	return s.err
}

// scanner steps through encoded values. After the first fault every read gives
// zero, so callers check once, at the end.
type scanner struct {
	rest          []byte
	maxDepth      int
	checksNumbers bool
	err           error
}

func (s *scanner) fail(err error) {
	if s.err == nil {
		s.err = err
	}
	s.rest = nil
}

func (s *scanner) take(length int64) []byte {
	if length > int64(len(s.rest)) {
		s.fail(errTruncated)
		return nil
	}
	taken := s.rest[:length]
	s.rest = s.rest[length:]
	return taken
}

func (s *scanner) word() int64 {
	if taken := s.take(word); taken != nil {
		return int64(wordAt(taken))
	}
	return 0
}

func (s *scanner) bytes() []byte {
	content := s.take(s.word())
	s.take(int64(padding(len(content))))
	return content
}

// packedText reads an element of a PackedStringArray, whose length counts a closing NUL.
func (s *scanner) packedText() []byte { return bytes.TrimSuffix(s.bytes(), []byte{0}) }

func (s *scanner) checkText(text []byte) {
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		s.fail(errText)
	}
}

// value checks one value and steps over it.
func (s *scanner) value(depth int) kind {
	head := header(s.word())
	if err := head.check(); err != nil {
		s.fail(err)
		return kindNull
	}
	switch head.kind() {
	case kindString, kindStringName:
		s.checkText(s.bytes())
	case kindNodePath:
		names, subnames, _ := s.nodePath()
		for left := names + subnames; left > 0 && s.err == nil; left-- {
			s.checkText(s.bytes())
		}
	case kindArray, kindDictionary:
		s.items(head, depth+1)
	case kindBytes:
		s.bytes()
	case kindStrings:
		for left := s.word(); left > 0 && s.err == nil; left-- {
			s.checkText(s.packedText())
		}
	default:
		if head.kind() > kindBytes {
			s.checkNumbers(head.element(), s.take(s.word()*int64(head.element().size())))
		} else {
			s.checkNumbers(head, s.take(int64(head.size())))
		}
	}
	return head.kind()
}

func (s *scanner) checkNumbers(head header, body []byte) {
	if !s.checksNumbers {
		return
	}
	for i := range len(body) / head.numberSize() {
		if head.number(body, i)*0 != 0 {
			s.fail(errNotFinite)
		}
	}
}

func (h header) check() error {
	if h.kind() >= kindCount {
		return fmt.Errorf("the value holds type %d, which Godot does not have", byte(h))
	}
	if h.kind().isLocal() {
		return fmt.Errorf("the value holds %s, which cannot be sent; send its data in a Dictionary", h.kind())
	}
	allowed := header(0xff)
	switch {
	case h.kind() == kindArray:
		allowed |= 0b11 << 16
	case h.kind() == kindDictionary:
		allowed |= 0b1111 << 16
	case layouts[h.kind()].widens:
		allowed |= wideFlag
	}
	if h&^allowed != 0 {
		return fmt.Errorf("the value holds %s with flags that are not known", h.kind())
	}
	return nil
}

// container reads what comes before the items of an Array or a Dictionary: the
// kind that each column must have, or null for any, and the count of rows.
func (s *scanner) container(head header) (columns [2]kind, rows int64) {
	for column := range columns {
		if head.typing(column) == untyped {
			continue
		}
		wanted := s.word()
		if head.typing(column) != typedBuiltin || wanted >= int64(kindCount) || kind(wanted).isLocal() {
			s.fail(fmt.Errorf("the value holds %s of objects, which cannot be sent", head.kind()))
			return columns, 0
		}
		columns[column] = kind(wanted)
	}
	return columns, s.word() &^ topBit
}

func (s *scanner) items(head header, depth int) {
	if depth > s.maxDepth {
		s.fail(tooDeep(s.maxDepth))
		return
	}
	columns, rows := s.container(head)
	width := 1
	if head.kind() == kindDictionary {
		width = 2
	}
	for ; rows > 0 && s.err == nil; rows-- {
		for _, wanted := range columns[:width] {
			if found := s.value(depth); wanted != kindNull && found != wanted {
				s.fail(fmt.Errorf("the value holds %s where its typed container needs %s", found, wanted))
			}
		}
	}
}

func (s *scanner) nodePath() (names, subnames int64, absolute bool) {
	names, subnames = s.word(), s.word()
	flags := s.word()
	if names&topBit == 0 || subnames&topBit != 0 || flags > 1 {
		s.fail(errors.New("the value holds a NodePath in a form that Godot 4 does not write"))
	}
	return names &^ topBit, subnames, flags == 1
}
