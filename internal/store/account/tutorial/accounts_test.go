package tutorial_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/tickhall/tickhall/internal/store/account/tutorial"
)

const digest = "4433fa23c2195de959a3e5fbac29631fa9d2726848b500443199e25b3eabf4bb"

func sample(tb testing.TB) string {
	tb.Helper()
	file, err := os.ReadFile("testdata/PlayerIDs.json")
	if err != nil {
		tb.Fatal(err)
	}
	return string(file)
}

func parse(file []byte) (accounts []tutorial.Account, err error) {
	err = tutorial.Read(bytes.NewReader(file), func(account tutorial.Account) error {
		accounts = append(accounts, account)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return accounts, nil
}

func TestEntries(t *testing.T) {
	got, err := parse([]byte(`{"a": {"Password": "` + digest + `", "Salt": 12345},
		"b": {"PASSWORD": "` + digest + `", "salt": null, "Pets": ["x,]", "\",}",],},
		"c": {"Password": 1234567, "Salt": ""},}`))
	want := []tutorial.Account{
		{Name: "a", Place: tutorial.Place{Line: 1, Column: 2}, Password: digest, Salt: "12345", Hashed: true},
		{Name: "b", Place: tutorial.Place{Line: 2, Column: 3}, Password: digest, Hashed: true, Extra: `{"Pets":["x,]","\",}"]}`},
		{Name: "c", Place: tutorial.Place{Line: 3, Column: 3}, Password: "1234567"},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := sample(t)
	want, err := parse([]byte(clean))
	if err != nil || len(want) != 8 {
		t.Fatal(len(want), err)
	}
	encoded := func(as encoding.Encoding) string {
		text, err := as.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, file := range map[string]string{
		"BOM":              "\uFEFF" + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16 LE":        encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":        encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16 LE, bare":  encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16 BE, bare":  encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32 LE":        encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
		"UTF-32 BE":        encoded(utf32.UTF32(utf32.BigEndian, utf32.UseBOM)),
		"trailing commas":  strings.NewReplacer("\n\t}", ",\n\t}", "\n}", ",\n}").Replace(clean),
		"keys in any case": strings.NewReplacer(`"Password"`, `"pASSWORD"`, `"Salt"`, `"SALT"`).Replace(clean),
		"padding":          clean + "\x00\x00",
	} {
		got, err := parse([]byte(file))
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%s: %v %s", name, err, diff)
		}
	}
}

func TestABadFileIsRefusedWithPlaceAndCause(t *testing.T) {
	for file, want := range map[string]string{
		" \n":                                       "the file is empty",
		"[]":                                        "line 1, column 1: the file is not a JSON object",
		"{\n\"ada\": {\"Password\": \"x":            "line 2, column 23: the file is truncated",
		"{\"é\": {\"Password\" \"x\"}}":             "line 1, column 19: this is not valid JSON",
		"{\"Zo\xeb\": {}}":                          "line 1, column 5: the text is not UTF-8",
		`{"a": {"Password": "x"},, "b": {}}`:        "line 1, column 25: this is not valid JSON",
		`{"a": {"Password": "x"} "b": {}}`:          "line 1, column 25: this is not valid JSON",
		`{"a": {"Password": "x"}]`:                  "line 1, column 24: this is not valid JSON",
		"{\"a\": {\"Password\": \"x\"}}\n {}":       "line 2, column 2: this is not valid JSON",
		`{"a": {"Password": "x", "password": "y"}}`: `line 1, column 25: "a" has both "Password" and "password"`,
		`{"a": {"Password": "x", "Pets": [{"n": 1, "n": 2}]}}`: `line 1, column 43: duplicate key "n"`,
		`{"ada": {"Strength": 42}}`:                            `line 1, column 2: "ada" has no "Password". If this is a file of saves`,
		`{"Gold": 42}`:                                         "file of saves",
		`{"a": {"Password": "abc123", "Salt": "s"}}`:           `line 1, column 20: "a" has a salt, but its password is not a SHA-256`,
		`{"a": {"Password": ["x"]}}`:                           `"Password" must be text`,
		`{"a": {"Password": ""}}`:                              `the password of "a" is empty`,
		`{"a\u0000": {"Password": "x"}}`:                       "nobody could log in",
	} {
		if got, err := parse([]byte(file)); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	file := strings.Replace(strings.TrimSpace(sample(t)), `"Email"`, `"Muted": false, "Pi": -3.1e0, "Note": "\u00e9\n", "Email"`, 1)
	for length := 1; length < len(file); length++ {
		_, err := parse([]byte(file[:length]))
		if err == nil || !strings.Contains(err.Error(), "truncated") && !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("%d bytes: got %v", length, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Add([]byte(`{"a":{"password":1,"x":[{},],},}`))
	f.Fuzz(func(t *testing.T, file []byte) {
		accounts, _ := parse(file)
		for _, account := range accounts {
			if account.Name == "" || account.Password == "" {
				t.Errorf("nobody could log in as %+v", account)
			}
		}
	})
}
