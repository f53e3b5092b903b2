package surface_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/surface"
)

// goChanges are each a declaration before and after, and a part of the line that this breaks, or "".
var goChanges = []struct{ before, after, breaks string }{
	{"func Gone() {}", "", "api.Gone func()"},
	{"func Wider(int) {}", "func Wider(int, ...bool) {}", "api.Wider func(int)"},
	{"func Named(a int) {}", "func Named(b int) {}", ""},
	{"func Any[T any](T) {}", "func Any[U any](U) {}", ""},
	{"func Tight[T any](T) {}", "func Tight[T comparable](T) {}", "api.Tight func[T1 any](T1)"},
	{"const Rate = 20", "const Rate = 30", "api.Rate const untyped int = 20"},
	{"var Flag bool", "var Flag int", "api.Flag var bool"},
	{"type Purse interface{ Pay() }", "type Purse interface{ Pay(); Earn() }", "api.Purse type interface of exactly { Pay }"},
	{"type Sealed interface{ seal() }", "type Sealed interface{ seal(); More() }", ""},
	{"type Grows struct{ A int }", "type Grows struct{ A, B int }", ""},
	{"type Key struct{ A int }", "type Key struct{ A int; B []int }", "api.Key is comparable"},
	{"type Box struct{ A int }", "type Box struct{ inner }; type inner struct{ A int }", "api.Box.A field int"},
	{"type M int; func (M) Do() {}", "type M int; func (*M) Do() {}", "api.M.Do method()"},
	{"type Vec = hidden.Vec", "type Vec = hidden.Vec", "api.Vec.X field float64"},
	{"func Leak() *hidden.Leaked { return nil }", "func Leak() *hidden.Leaked { return nil }", "hidden.Leaked.Do pointer method()"},
	{"type Moves = hidden.Old", "type Moves struct{ A int }", ""},
	{"// Wiring is not part of the compatibility promise.\nfunc Wiring() {}", "", ""},
	{"", "func New() {}", ""},
}

func listModule(t *testing.T, api, hidden, private string) listing.Listing {
	dir := filepath.Join(t.TempDir(), "module")
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":                    {Data: []byte("module example.com/m\n\ngo 1.26")},
		"api/api.go":                {Data: []byte("package api\nimport \"example.com/m/internal/hidden\"\n" + api)},
		"internal/hidden/hidden.go": {Data: []byte("package hidden\n" + hidden)},
		"private/private.go":        {Data: []byte("// Package private is not part of the\n// compatibility promise.\npackage private\n" + private)},
	})
	if err != nil {
		t.Fatal(err)
	}
	source, err := surface.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return source.GoAPI()
}

func TestWhatBreaksAGoProgram(t *testing.T) {
	var before, after, wanted []string
	for _, change := range goChanges {
		before, after, wanted = append(before, change.before), append(after, change.after), append(wanted, change.breaks)
	}
	old := listModule(t, strings.Join(before, "\n"),
		"type Vec struct{ X float64 }; type Leaked struct{}; func (*Leaked) Do() {}; type Old struct{ A int }; func Unreached() {}", "func A() {}")
	today := listModule(t, strings.Join(after, "\n"), "type Vec struct{ X float32 }; type Leaked struct{}", "")
	wantBroken(t, old.BrokenBy(today), wanted...)
}

// wantBroken fails unless each wanted part is in a broken line, and each broken line is of a wanted name.
func wantBroken(t *testing.T, broken listing.Listing, wanted ...string) {
	t.Helper()
	all, names := broken.Marked("-"), strings.Join(wanted, "\n")
	for _, part := range wanted {
		if !strings.Contains(all, part) {
			t.Errorf("%q is not among:\n%s", part, all)
		}
	}
	for _, line := range broken {
		if name := strings.Fields(strings.TrimPrefix(line, "(unnamed) "))[0]; !strings.Contains(names, name) {
			t.Errorf("a compatible change broke %q", line)
		}
	}
}
