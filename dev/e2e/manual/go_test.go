package manual_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

const module = "github.com/tickhall/tickhall"

// importable lists the packages that a fragment may use with no import.
var importable = []string{
	module + "/cli", module + "/gameserver", module + "/gameserver/rules", module + "/gameserver/gametest",
	"context", "errors", "fmt", "log", "log/slog", "math", "math/rand/v2", "net/http", "os", "slices", "strings", "testing", "time",
}

// The blocks become a game's module, so they can use only what is public. The tests among them are run.
func TestGoBlocksCompile(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	requirements := strings.Replace(testkit.ReadFile(t, testkit.Root("go.mod")), "module "+module, "module game", 1)
	testkit.WriteFile(t, fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, module, testkit.Root()), game, "go.mod")
	testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("go.sum")), game, "go.sum")
	for _, block := range blocks(t, "go") {
		name := fmt.Sprint("line", block.Line)
		// The compiler then names the page's lines in its errors.
		code := fmt.Sprintf("//line %s:%d\n%s", testkit.Root(block.Path), block.Line, block.Code)
		switch _, err := parser.ParseFile(token.NewFileSet(), "", code, parser.PackageClauseOnly); {
		case err != nil:
			testkit.WriteFile(t, fileAround(block, code), game, block.Path, name, "fragment.go")
		case strings.Contains(code, `"testing"`):
			testkit.WriteFile(t, code, game, block.Path, name+"_test.go")
		default:
			testkit.WriteFile(t, code, game, block.Path, name+".go")
		}
	}
	build := exec.CommandContext(t.Context(), "go", "test", "./...")
	build.Dir = game
	if output, err := build.CombinedOutput(); err != nil {
		lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool { return strings.HasPrefix(line, "?") })
		t.Errorf("%v\n%s", err, strings.Join(lines, "\n"))
	}
}

// fileAround makes a whole file of declarations or of statements.
func fileAround(block manual.Block, code string) string {
	const header = "package fragment\n"
	if _, err := parser.ParseFile(token.NewFileSet(), "", header+code, 0); err != nil {
		code = "func _() {\n" + code + "}\n"
	}
	code = "var (room *gameserver.Room; p *gameserver.Player; t *testing.T)\n" + block.Notes["given"] + "\n" + code
	file, _ := parser.ParseFile(token.NewFileSet(), "", header+code, 0) // The compiler will report it.
	var imports strings.Builder
	for _, candidate := range importable {
		name := path.Base(strings.TrimSuffix(candidate, "/v2"))
		if slices.ContainsFunc(file.Unresolved, func(used *ast.Ident) bool { return used.Name == name }) {
			fmt.Fprintf(&imports, "import %q\n", candidate)
		}
	}
	return header + imports.String() + code
}
