package stack

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// Templates returns every template that "tickhall new" offers, so that no test can miss a new one.
func Templates(tb testing.TB) []string {
	tb.Helper()
	refusal, _ := exec.CommandContext(tb.Context(), testkit.Binary(tb), "new", tb.TempDir(), "--template", "none").CombinedOutput()
	offered := regexp.MustCompile(`one of ("\S+")`).FindSubmatch(refusal)
	if offered == nil {
		tb.Fatalf("tickhall new names no templates:\n%s", refusal)
	}
	return strings.Split(strings.ReplaceAll(string(offered[1]), `"`, ""), ",")
}
