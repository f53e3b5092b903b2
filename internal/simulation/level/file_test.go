package level_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

func write(tb testing.TB, dir, name, content string) string {
	tb.Helper()
	path := filepath.Join(dir, name+level.Suffix)
	if err := os.WriteFile(path+".tmp", []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	if err := os.Rename(path+".tmp", path); err != nil {
		tb.Fatal(err)
	}
	return path
}

func edit(tb testing.TB, content, old, replacement string) string {
	tb.Helper()
	if !strings.Contains(content, old) {
		tb.Fatalf("the file does not hold %q", old)
	}
	return strings.Replace(content, old, replacement, 1)
}

func TestAFileLoadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := golden(t, "cave")
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for form, content := range map[string]string{"BOM": "\uFEFF" + clean, "CRLF": crlf, "both": "\uFEFF" + crlf, "UTF-16 LE": little, "UTF-16 BE": big} {
		equal(t, form, parse(t, content), parse(t, clean))
	}
}

func TestANameMayHaveSpacesAndAccents(t *testing.T) {
	loaded, err := level.Load(write(t, t.TempDir(), "Ho\u0308hle 洞窟", golden(t, "cave")), 0)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "name", loaded.Name, "H\u00f6hle 洞窟")
}

func TestARefusalNamesTheFileAndTheCause(t *testing.T) {
	clean := golden(t, "cave")
	square := "[-16000, -16000, 16000, -16000, 16000, 16000, -16000, 16000]"
	for _, c := range []struct{ content, cause string }{
		{"", "truncated"},
		{clean[:len(clean)/3], "truncated"},
		{clean[:strings.Index(clean, "É")+1], "truncated"},
		{clean + strings.Repeat(" ", 20_000), "too large"},
		{edit(t, clean, `"tickhall_level": 1`, `"tickhall_level": 2`), "newer version"},
		{`{"walls": "new form", "tickhall_level": 2}`, "newer version"},
		{`{"name": "package"}`, "not a level file"},
		{clean + clean, "more text after"},
		{edit(t, clean, "\t\"mode\"", "<<<<<<< HEAD\n\t\"mode\""), "line 6: the file holds a merge conflict"},
		{edit(t, clean, `"dimensions": 2`, `"dimensions": "2"`), `line 5: "dimensions"`},
		{edit(t, clean, `"settings": {`, `"settings": {"speed": "n/a",`), `settings: "speed" cannot be a string`},
		{edit(t, clean, `"tickhall_level": 1`, `"tickhall_level": 1.0`), "another tool has rewritten"},
		{edit(t, clean, `"platformer"`, `"relay"`), `the mode is "relay"`},
		{edit(t, clean, `"dimensions": 2`, `"dimensions": 3`), "for 2D scenes"},
		{edit(t, clean, `"capacity": 8`, `"capacity": 0`), "capacity is 0; set it to at least 1"},
		{edit(t, clean, `"wall_check": "correct"`, `"wall_check": "no"`), "one of correct log off"},
		{edit(t, clean, `"wall_check"`, `"walls_check"`), "walls_check"},
		{edit(t, clean, square, "[0, 0, 0, 9, 9, 0]"), "convex and clockwise"},
		{edit(t, clean, square, "[0, -10, 6, 8, -10, -3, 10, -3, -6, 8]"), "convex and clockwise"},
		{edit(t, clean, square, "[0, 0, 9]"), "3 numbers"},
		{edit(t, clean, square, "[]"), "no size"},
		{edit(t, clean, "[64000, 148000]", "[64000, 2000000000]"), "node Start: 2000000 is over"},
		{edit(t, clean, `"x": 0, "y": 5`, `"x": 2000000000, "y": 5`), "from the origin"},
		{edit(t, clean, "#..............#", "#é"), "not in the table"},
		{edit(t, clean, `"id": "Sign"`, `"id": "Saw"`), "both have the id"},
		{edit(t, clean, "[440000, 150000, 440000, 60000]", "[]"), "node Lift: its path Shaft has under two points"},
		{edit(t, clean, "9007199254740993", "99007199254740993123"), "serial"},
	} {
		path := write(t, t.TempDir(), "my cave", c.content)
		_, err := level.Load(path, 20_000)
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want the file's name and %q", err, c.cause)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(golden(f, "cave")))
	f.Add([]byte(golden(f, "hall")))
	f.Fuzz(func(t *testing.T, content []byte) {
		parsed, err := level.Parse("fuzzed", content)
		if err != nil {
			return
		}
		parsed.Check()
		for _, node := range parsed.Nodes {
			if parsed.Node(node.ID) != node {
				t.Errorf("the node %q is not found by its id", node.ID)
			}
		}
	})
}
