package compat_test

import (
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/internal/testkit"
)

const module = "github.com/tickhall/tickhall"

func TestOldGoGamesCompileAndPassTheirOwnTests(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set release.Set) {
		if !set.IsReleased() {
			return // Its examples are today's.
		}
		examples, err := archive.Examples(set.Version())
		testkit.Must(t, err)
		game := t.TempDir()
		testkit.Must(t, os.CopyFS(game, examples))
		// Tickhall's own list of libraries stands for a "go mod tidy", which would need the network.
		libraries := strings.Replace(testkit.ReadFile(t, testkit.Root("go.mod")), "module "+module, "module game", 1)
		testkit.WriteFile(t, libraries+"\nrequire "+module+" v0.0.0\n\nreplace "+module+" => \""+testkit.Root()+"\"\n", game, "go.mod")
		testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("go.sum")), game, "go.sum")
		printed, err := exec.CommandContext(t.Context(), "go", "-C", game, "test", "-vet=off", "-ldflags=-s -w", "-v", "./...").CombinedOutput()
		if err != nil || !strings.Contains(string(printed), "--- PASS") {
			t.Errorf("the examples of %s gave %v:\n%s", set.Version(), err, printed)
		}
	})
}

func goExamples(t *testing.T) fs.FS {
	all, kept := os.DirFS(testkit.Root("examples")), fstest.MapFS{}
	names, err := fs.Glob(all, "*/*.go")
	testkit.Must(t, err)
	for _, name := range names {
		kept[name] = &fstest.MapFile{Data: []byte(testkit.ReadFile(t, testkit.Root("examples", name))), Mode: 0o644}
	}
	return kept
}
