package lobby_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var picture = flag.String("picture", "", "where to keep the screenshot of the demo")

func TestTheDemoRunsInAWindow(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Link: "wifi"})
	path := cmp.Or(*picture, filepath.Join(t.TempDir(), "demo.png"))
	godot := testkit.Godot{Script: "res://tests/world/photograph.gd", Args: []string{s.URL, path}, Window: true}.Start(t)
	godot.WaitUpTo(5 * time.Minute)
	var shown struct {
		Figures string
		Login   bool
	}
	godot.Await("shown", &shown)
	if !regexp.MustCompile(`^7 here .* latency [1-9]\d* ms`).MatchString(shown.Figures) || shown.Login {
		t.Errorf("the demo shows %+v, want 7 players, their latency and no login screen", shown)
	}
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

// An export holds scripts as tokens, in which the add-on must still find who reads input.
func TestRemoteCopiesBehaveTheSameInAnExportedPack(t *testing.T) {
	t.Parallel()
	project, pack := t.TempDir(), filepath.Join(t.TempDir(), "game.pck")
	for _, script := range []string{"addons/tickhall/world/input_use.gd", "tests/world/scenes/gun.gd", "tests/world/scenes/legs.gd"} {
		source, err := os.ReadFile(testkit.Root("godot-client", script))
		if err == nil {
			err = os.WriteFile(filepath.Join(project, filepath.Base(script)), source, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(project, os.DirFS("testdata/pack")); err != nil {
		t.Fatal(err)
	}
	godot := func(flags ...string) *testkit.Process {
		command := exec.CommandContext(t.Context(), testkit.GodotPath(t), append([]string{"--headless"}, flags...)...)
		command.Env = append(os.Environ(), "HOME="+t.TempDir())
		process := testkit.Start(t, command)
		if status := process.WaitUpTo(5 * time.Minute); status != 0 {
			t.Fatalf("Godot exited with %d", status)
		}
		return process
	}
	godot("--path", project, "--export-pack", "Linux", pack)
	godot("--main-pack", pack, "-s", "res://probe.gd").AwaitLine("source false, gun true, legs false")
}
