package fault_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write docs/reference/errors.md again")

const (
	referencePath = "../../../docs/reference/errors.md"
	introduction  = `# Error codes

A failure has a code to compare and a message for people. The same codes reach HTTP, the sockets and GDScript.
These are the servers'. [The add-on](../guide/addon.md#codes-that-the-add-on-gives),
[logging in](../guide/logging-in.md#when-the-server-cannot-be-reached) and [the stock rules](../guide/stock-rules.md#requests) add
their own. ` + "`make errors`" + ` writes this page from the source.

A later release may add codes, so show the message of one that you do not know. The status counts only over HTTP.

| code | HTTP status | cause and fix |
|---|---|---|
`
)

// statusNamed returns the number of the http.StatusX in a Kind's literal.
func statusNamed(t *testing.T, spec *ast.ValueSpec) int {
	t.Helper()
	name := spec.Values[0].(*ast.CompositeLit).Elts[1].(*ast.SelectorExpr).Sel.Name
	for status := range 600 {
		if name == "Status"+strings.ReplaceAll(http.StatusText(status), " ", "") {
			return status
		}
	}
	t.Fatalf("there is no status %s", name)
	return 0
}

// rows returns a table row for each Kind that a file declares, from its doc comment.
func rows(t *testing.T, path string) (found []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		spec, isValue := node.(*ast.ValueSpec)
		if !isValue {
			continue
		}
		code := strings.Trim(spec.Values[0].(*ast.CompositeLit).Elts[0].(*ast.BasicLit).Value, `"`)
		meaning, documented := strings.CutPrefix(strings.Join(strings.Fields(spec.Doc.Text()), " "), spec.Names[0].Name+": ")
		if !documented {
			t.Fatalf("%s needs a comment of the form \"%s: cause and fix\"", path, spec.Names[0].Name)
		}
		found = append(found, fmt.Sprintf("| `%s` | %d | %s%s |\n", code, statusNamed(t, spec), strings.ToUpper(meaning[:1]), meaning[1:]))
	}
	return found
}

func TestTheReferenceListsEveryCode(t *testing.T) {
	paths, err := filepath.Glob("codes*.go")
	if err != nil {
		t.Fatal(err)
	}
	var table []string
	for _, path := range paths {
		table = append(table, rows(t, path)...)
	}
	slices.Sort(table)
	want := introduction + strings.Join(table, "")
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(referencePath)
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("run make errors: %v\n%s", err, diff)
	}
}
