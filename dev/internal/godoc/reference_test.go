package godoc_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/internal/godoc"
)

var update = flag.Bool("update", false, "write docs/reference/go.md again")

func TestTheReferenceIsWhatTheCommentsSay(t *testing.T) {
	const path = "../../../docs/reference/go.md"
	want, err := godoc.Reference("../../..")
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("run make reference-go: %v\n%s", err, diff)
	}
}

// A game can use every field and method of an alias, so the page must show them.
func TestAnAliasShowsItsFieldsAndMethods(t *testing.T) {
	page, err := godoc.Reference("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"type Vec struct{ X, Y, Z float64 }", "func (b Box) Contains(point Vec) bool"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if hidden := regexp.MustCompile(`(?m)^type \w+ = .*`).FindString(page); hidden != "" {
		t.Errorf("the page does not say what this is: %s", hidden)
	}
}
