// Package names decides which account names are allowed, and which are the same.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	// GuestPrefix starts every guest's name, and no other new name.
	GuestPrefix = "Guest-"

	minLength   = 2
	maxLength   = 32
	punctuation = "_-."
)

// folding is RFC 8265's username profile with full case folding, which also
// makes ß the same as ss. Its rule on text direction is left to Check.
var folding = precis.NewIdentifier(precis.FoldWidth, precis.FoldCase(), precis.Norm(norm.NFC))

// Key returns the form under which a name is unique. Every text has one, since
// an imported name need not pass Check.
func Key(name string) string {
	if key, err := folding.String(norm.NFKC.String(name)); err == nil {
		return key
	}
	// Postgres stores neither NUL nor invalid UTF-8.
	name = strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", "\uFFFD"), "\uFFFD")
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// Check returns the rule that a new name breaks, if any.
func Check(name string) error {
	composed := norm.NFC.String(name)
	if length := utf8.RuneCountInString(composed); length < minLength || length > maxLength {
		return fault.BadName.New("a name has %d to %d characters, and this one has %d", minLength, maxLength, length)
	}
	for _, r := range composed {
		if unicode.IsSpace(r) {
			return fault.BadName.New("a name cannot hold spaces; use _ or - in their place")
		}
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(punctuation, r) {
			return fault.BadName.New("a name holds only letters, digits, _, - and ., so remove %q", r)
		}
	}
	if first, _ := utf8.DecodeRuneInString(composed); !unicode.In(first, unicode.Letter, unicode.Digit) {
		return fault.BadName.New("a name starts with a letter or a digit, not with %q", first)
	}
	if _, err := folding.String(composed); err != nil {
		return fault.BadName.New("a name cannot hold invisible or decorative letters; type it with plain ones")
	}
	if _, err := precis.UsernameCasePreserved.String(composed); err != nil {
		return fault.BadName.New("a name in a right-to-left script starts with a letter and holds no left-to-right letters")
	}
	if mixesLookalikes(composed) {
		return fault.BadName.New("a name cannot mix Latin, Greek and Cyrillic letters, which look alike; keep to one alphabet")
	}
	if strings.HasPrefix(Key(name), Key(GuestPrefix)) {
		return fault.NameReserved.New("names that start with %q are kept for guests; choose another", GuestPrefix)
	}
	return nil
}

func mixesLookalikes(name string) bool {
	used := 0
	for _, script := range []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Cyrillic} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			used++
		}
	}
	return used > 1
}
