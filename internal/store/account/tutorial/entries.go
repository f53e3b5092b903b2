package tutorial

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	// maxEntrySize keeps a missing brace from making the rest of a large file one entry.
	maxEntrySize = 16 << 20
	// padding is what editors and crashes leave at the end of a file.
	padding = whitespace + "\x00\x1a"
)

// entries cuts a file at the commas between its entries, so that only one is in memory at a time.
type entries struct {
	file *bufio.Reader
	// at is the place of the byte that was read last.
	at     Place
	buffer []byte
}

// eachEntry visits the entries of a file as valid documents, which last until visit returns.
func eachEntry(file io.Reader, visit func(document) error) error {
	e := entries{file: bufio.NewReader(file), at: Place{Line: 1}}
	head, err := e.file.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if wide := wideEncoding(head); wide != nil {
		e.file = bufio.NewReader(wide.NewDecoder().Reader(e.file))
	}
	switch first, err := e.skip(whitespace + "\uFEFF"); {
	case errors.Is(err, io.EOF):
		return errors.New("the file is empty; use the tutorial server's PlayerIDs.json, or a backup of it")
	case err != nil:
		return err
	case first != '{':
		return fmt.Errorf(`%s: the file is not a JSON object; an account file looks like {"name": {"Password": "...", "Salt": "..."}}`, e.at)
	}
	for last := false; !last; {
		var entry document
		if entry, last, err = e.next(); err == nil {
			err = visit(entry)
		}
		if err != nil {
			return err
		}
	}
	switch _, err := e.skip(padding); {
	case err == nil:
		return fmt.Errorf("%s: this is not valid JSON (more text follows the last brace); correct it there", e.at)
	case !errors.Is(err, io.EOF):
		return err
	}
	return nil
}

// skip returns the first character that is not among these.
func (e *entries) skip(these string) (rune, error) {
	for {
		r, _, err := e.file.ReadRune()
		switch r {
		case '\n':
			e.at = Place{Line: e.at.Line + 1}
		case '\uFEFF':
		default:
			e.at.Column++
		}
		if err != nil || !strings.ContainsRune(these, r) {
			return r, err
		}
	}
}

func (e *entries) next() (entry document, last bool, err error) {
	separator, err := e.readToSeparator()
	entry = document{content: e.buffer, start: e.at}
	if errors.Is(err, io.EOF) {
		entry.content = bytes.TrimRight(entry.content, padding)
	} else if err != nil {
		return entry, false, err
	}
	if separator == 0 {
		return entry, false, entry.explain()
	}
	end := len(entry.content) - 1
	e.at = e.at.after(entry.content[:end])
	empty := len(bytes.Trim(entry.content[1:end], whitespace)) == 0
	if separator == ',' && !empty {
		entry.content[end] = '}'
	}
	if entry.blankTrailingCommas(); !utf8.Valid(entry.content) || !json.Valid(entry.content) {
		entry.content[end] = separator
		return entry, false, entry.explain()
	}
	return entry, separator == '}', nil
}

// readToSeparator fills the buffer up to the comma or bracket that ends an entry, and returns that. It returns zero if none comes.
func (e *entries) readToSeparator() (byte, error) {
	e.buffer = append(e.buffer[:0], '{')
	depth, inString, escaped := 0, false, false
	for len(e.buffer) <= maxEntrySize {
		c, err := e.file.ReadByte()
		if err != nil {
			return 0, err
		}
		switch e.buffer = append(e.buffer, c); {
		case inString:
			inString, escaped = escaped || c != '"', !escaped && c == '\\'
		case c == '"':
			inString = true
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return c, nil
		case c == '}' || c == ']':
			depth--
		}
	}
	return 0, nil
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
