// Package levels_test follows docs/guide/levels.md from an empty scene to a level that a server enforces.
package levels_test

import (
	"flag"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "take the guide's pictures into this folder, and stop there")

func tickhall(t *testing.T, args ...string) {
	t.Helper()
	testkit.Must(t, cli.Run(t.Context(), nil, args, nil, t.Output(), t.Output()))
}

func TestTheGuide(t *testing.T) {
	project := filepath.Join(t.TempDir(), "my cave")
	for _, files := range []fs.FS{os.DirFS("testdata/guide"), godotclient.Files} {
		testkit.Must(t, os.CopyFS(project, files))
	}
	// The editor's own settings must be the stock ones, and stay so.
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	editor := testkit.Godot{Project: project, Flags: []string{"--editor"}, Args: []string{"follow"}}
	if *pictures != "" {
		editor.Window, editor.Args = true, append(editor.Args, *pictures)
		editor.Flags = append(editor.Flags, "--single-window")
		// The editor also looks for Vulkan, which a virtual screen lacks.
		editor.AllowErrors = []string{"VK_KHR_surface", `"err != OK"`}
	} else {
		// With no screen, the editor fails to make the thumbnail of a scene that it saves.
		editor.AllowErrors = []string{`Parameter "t" is null`}
		// A level with scripts that the editor does not run, under a name of its own.
		scenes := filepath.Join(project, "tests", "levels", "scenes")
		testkit.Must(t, os.CopyFS(scenes, os.DirFS(testkit.Root("godot-client", "tests", "levels", "scenes"))))
		testkit.Must(t, os.Rename(filepath.Join(scenes, "cave.tscn"), filepath.Join(scenes, "vault.tscn")))
	}
	editor.Run(t)
	levels := filepath.Join(project, "levels")
	file := filepath.Join(levels, "cave"+level.Suffix)
	tickhall(t, "levels", "check", file)
	if *pictures != "" {
		tickhall(t, "levels", "draw", "--pixels", "800", "--out", filepath.Join(*pictures, "levels-draw.png"), file)
		return
	}

	t.Run("the command writes what the menu wrote", func(t *testing.T) {
		const values = `{"hp": 30, "max_hp": 30, "tags": ["a"]}`
		if !strings.Contains(testkit.ReadFile(t, file), values) {
			t.Errorf("the level lacks the statue's %s", values)
		}
		out := t.TempDir()
		tickhall(t, "levels", "export", "--godot", testkit.GodotPath(t), "--project", project, "--out", out,
			"cave.tscn", "tests/levels/scenes/vault.tscn")
		for _, name := range []string{"cave", "vault"} {
			if diff := cmp.Diff(testkit.ReadFile(t, levels, name+level.Suffix), testkit.ReadFile(t, out, name+level.Suffix)); diff != "" {
				t.Errorf("%s (-menu +command):\n%s", name, diff)
			}
		}
	})

	pack := filepath.Join(t.TempDir(), "cave.pck")
	testkit.Godot{Project: project, Flags: []string{"--export-pack", "Linux", pack}}.Run(t)
	play := func(t *testing.T, levels string) (told string) {
		server := stack.Serve(t, stack.Options{Levels: levels})
		game := testkit.Godot{Project: project, Script: "res://play.gd", Flags: []string{"--main-pack", pack}, Args: []string{server.URL}}
		var stopped struct {
			X, Y float64
			Told string
		}
		game.Start(t).Await("stopped", &stopped)
		// The wall ends at 32 and the floor begins at 256, and the body is 16 × 24.
		if math.Abs(stopped.X-40) > 0.5 || math.Abs(stopped.Y-244) > 0.5 {
			t.Errorf("the player is at (%v, %v), want against the wall and on the floor", stopped.X, stopped.Y)
		}
		return stopped.Told
	}
	t.Run("an exported game is stopped by the wall", func(t *testing.T) {
		if told := play(t, levels); told != "" {
			t.Errorf("the same scene was said to differ: %s", told)
		}
	})
	t.Run("an exported game is told of another level", func(t *testing.T) {
		other := t.TempDir()
		changed := strings.Replace(testkit.ReadFile(t, file), `"fingerprint": "`, `"fingerprint": "0`, 1)
		testkit.Must(t, os.WriteFile(filepath.Join(other, "cave"+level.Suffix), []byte(changed), 0o600))
		if told := play(t, other); !strings.Contains(told, "res://cave.tscn differs") {
			t.Errorf("the game was told %q", told)
		}
	})
}
