package level

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	// Suffix ends the name of every level file.
	Suffix = ".level.json"
	// Version is the newest version of the format that this package reads.
	Version = 1
	// DefaultMaxSize is the default limit of a level file, in bytes.
	DefaultMaxSize = 64 << 20
)

// Load reads the level file at path, which gives the level its name. A maxSize
// of zero means DefaultMaxSize. An error names the file, the cause and the fix.
func Load(path string, maxSize int64) (*Level, error) {
	if maxSize == 0 {
		maxSize = DefaultMaxSize
	}
	content, err := readAtMost(path, maxSize)
	if err != nil {
		return nil, err
	}
	loaded, err := Parse(NameOf(path), content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}

// NameOf returns the name of the level in a file. It composes accents, since
// macOS may hand out file names that do not.
func NameOf(path string) string {
	return norm.NFC.String(strings.TrimSuffix(filepath.Base(path), Suffix))
}

func readAtMost(path string, maxSize int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: this is not a file; name a NAME%s file", path, Suffix)
	case info.Size() > maxSize:
		return nil, fmt.Errorf("%s: the file is too large: %d bytes, and the limit is %d; split the level or raise --max-level-file",
			path, info.Size(), maxSize)
	}
	return os.ReadFile(path)
}

// Parse reads the content of a level file.
func Parse(name string, content []byte) (*Level, error) {
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil || !utf8.Valid(content) {
		return nil, errors.New("the file is not UTF-8 text, or is truncated; export the level again")
	}
	var file levelFile
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	err = decoder.Decode(&file)
	// A newer file may not fit these types, and its version is the better cause.
	if file.Version > Version {
		return nil, fmt.Errorf("the file is from a newer version: its format is %d and this server reads up to %d; upgrade tickhall",
			file.Version, Version)
	}
	if err != nil {
		return nil, explainJSON(content, err)
	}
	if end := decoder.InputOffset(); len(bytes.TrimSpace(content[end:])) > 0 {
		return nil, fmt.Errorf("there is more text after the level ends on line %d; export the level again", lineAt(content, end))
	}
	if file.Version < 1 {
		return nil, errors.New(`this is not a level file: it has no "tickhall_level" version; make one with "tickhall levels export"`)
	}
	built, err := file.build(name)
	if err == nil {
		err = built.checkCost()
	}
	if err != nil {
		return nil, err
	}
	return built, nil
}

func explainJSON(content []byte, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the file is truncated after %d bytes; export the level again", len(content))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if bytes.Contains(content, []byte("\n<<<<<<< ")) {
			return fmt.Errorf("line %d: the file holds a merge conflict; merge the scene and export it again", lineAt(content, syntax.Offset))
		}
		return fmt.Errorf("line %d: this is not JSON (%w); export the level again", lineAt(content, syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// Godot's JSON class does this to every integer, and rounds the large ones on the way.
		if strings.HasSuffix(mismatch.Value, ".0") {
			return fmt.Errorf("line %d: %q must be written with no decimal point, so another tool has rewritten the file; export the level again",
				lineAt(content, mismatch.Offset), mismatch.Field)
		}
		return fmt.Errorf("line %d: %q cannot be a %s; export the level again",
			lineAt(content, mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	return err
}

func lineAt(content []byte, offset int64) int {
	return 1 + bytes.Count(content[:min(offset, int64(len(content)))], []byte("\n"))
}
