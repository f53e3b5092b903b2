package names_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/store/account/names"
)

func TestSpellingsOfOneNameShareAKey(t *testing.T) {
	owners := map[string]int{}
	for group, spellings := range [][]string{
		{"ada", "ADA", "Ａｄａ", "𝐚𝐝𝐚"},
		{"adá", "ADA\u0301"},
		{"straße", "STRASSE", "STRAẞE"},
		{"οδυσσευς", "ΟΔΥΣΣΕΥΣ", "οδυσσευσ"},
		{"ﬁn", "FIN"},
		{"ガイ", "ｶﾞｲ"},
		{"Sir Zoë", "sir zoe\u0308", "SIR\u00a0ZOË"},
		{"ada "},
	} {
		for _, name := range spellings {
			owners[names.Key(name)] = group
			if names.Key(name) != names.Key(spellings[0]) {
				t.Errorf("%q has the key %q, and %q has %q", name, names.Key(name), spellings[0], names.Key(spellings[0]))
			}
		}
		if len(owners) != group+1 {
			t.Fatalf("%q does not have exactly one key of its own", spellings)
		}
	}
}

func TestNamesInManyScriptsAreAllowed(t *testing.T) {
	for _, name := range []string{"Ada", "x_X-9.b", "42", "Zoe\u0308", "Иван_99", "山田たろう", "민수", "हिन्दी", "محمد", "דנה7", "guesthouse", strings.Repeat("é", 32)} {
		if err := names.Check(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestARefusalNamesItsRule(t *testing.T) {
	for name, rule := range map[string]string{
		"a":                     "2 to 32 characters, and this one has 1",
		strings.Repeat("a", 33): "this one has 33",
		"two words":             "spaces",
		"line\nbreak":           "spaces",
		"[b]bold":               "remove '['",
		"ada\u200b":             `remove '\u200b'`,
		"ada\xff":               "only letters",
		"-ada":                  "starts with a letter",
		"ada\u3164":             "invisible",
		"ada\ufe0f":             "invisible",
		"𝐚𝐝𝐚":                   "decorative",
		"adaדנה":                "right-to-left",
		"\u0430da":              "cannot mix",
		"GUEST-123":             "kept for guests",
	} {
		if err := names.Check(name); err == nil || !strings.Contains(err.Error(), rule) {
			t.Errorf("%q: got %v, want %q", name, err, rule)
		}
	}
}
