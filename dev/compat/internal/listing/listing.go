// Package listing compares lists of facts about a public surface, one fact to a line.
package listing

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Listing is sorted, and has no line twice.
type Listing []string

// Of sorts lines into a Listing.
func Of(lines ...string) Listing { return slices.Compact(slices.Sorted(slices.Values(lines))) }

// Read reads a listing's file. A missing one is empty.
func Read(path string) (Listing, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	text := strings.TrimPrefix(string(content), "\uFEFF")
	return Of(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })...), nil
}

// Write replaces a listing's file.
func (l Listing) Write(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(strings.Join(l, "\n")+"\n"), 0o644)
}

// Without returns the lines that other does not have.
func (l Listing) Without(other Listing) Listing {
	return slices.DeleteFunc(slices.Clone(l), func(line string) bool {
		_, found := slices.BinarySearch(other, line)
		return found
	})
}

// BrokenBy returns the lines that no longer hold in today's listing. A line that
// ends in "up to N" still holds when N has grown.
func (l Listing) BrokenBy(today Listing) Listing {
	return slices.DeleteFunc(l.Without(today), func(line string) bool {
		subject, promised, bounded := cutBound(line)
		return bounded && slices.ContainsFunc(today, func(candidate string) bool {
			other, given, _ := cutBound(candidate)
			return other == subject && given >= promised
		})
	})
}

// Marked returns the lines as a part of a message, each behind mark.
func (l Listing) Marked(mark string) string {
	var text strings.Builder
	for _, line := range l {
		text.WriteString("  " + mark + " " + line + "\n")
	}
	return text.String()
}

var boundedLine = regexp.MustCompile(`^(.+ up to )(\d+)$`)

func cutBound(line string) (subject string, bound int64, ok bool) {
	parts := boundedLine.FindStringSubmatch(line)
	if parts == nil {
		return "", 0, false
	}
	bound, err := strconv.ParseInt(parts[2], 10, 64)
	return parts[1], bound, err == nil
}
