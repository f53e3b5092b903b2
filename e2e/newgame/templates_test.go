package newgame_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "a folder for the screenshots of docs/new-game.md")

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func write(t *testing.T, content string, path ...string) {
	t.Helper()
	full := filepath.Join(path...)
	if err := errors.Join(os.MkdirAll(filepath.Dir(full), 0o755), os.WriteFile(full, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

// newGame makes a game outside the checkout, with every warning as an error and a script that plays it.
func newGame(t *testing.T, flags ...string) (project string) {
	t.Helper()
	project = filepath.Join(t.TempDir(), "my game")
	run(t, t.TempDir(), testkit.Binary(t), append([]string{"new", project}, flags...)...)
	warnings := regexp.MustCompile(`(?m)^gdscript/warnings/\w+=2\n`).FindAllString(read(t, testkit.Root("godot-client", "project.godot")), -1)
	write(t, read(t, project, "project.godot")+"\n[debug]\n\n"+strings.Join(warnings, ""), project, "project.godot")
	harness := testkit.Root("godot-client", "tests", "harness")
	write(t, strings.ReplaceAll(read(t, harness, "driven.gd"), "tests/harness/", ""), project, "driven.gd")
	write(t, read(t, harness, "error_watch.gd"), project, "error_watch.gd")
	write(t, read(t, "testdata", "play.gd"), project, "play.gd")
	return project
}

// meet has one player walk while the other watches, and returns the watcher.
func meet(t *testing.T, walking, watching testkit.Godot) *testkit.Process {
	t.Helper()
	walker := walking.Start(t)
	walker.Await("playing", nil)
	watcher := watching.Start(t)
	walker.Await("met", nil)
	watcher.Await("met", nil)
	watcher.Send("watch")
	walker.Send("walk")
	watcher.Await("saw_walking", nil)
	return watcher
}

func picturesFolder(t *testing.T) string {
	t.Helper()
	if *pictures != "" {
		return *pictures
	}
	return t.TempDir()
}

func TestEachTemplateIsARunningGameForTwo(t *testing.T) {
	for _, template := range []string{"top_down", "platformer", "3d", "rpc"} {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			project, options := newGame(t, "--template", template), stack.Options{Link: "wifi"}
			if template != "rpc" {
				options.Levels = filepath.Join(project, "levels")
			}
			server := stack.ServeProcess(t, options)
			walking := testkit.Godot{Project: project, Script: "res://play.gd", Args: []string{server.URL}}
			watching := walking
			watching.Window, watching.Flags = true, []string{"--max-fps", "15"}
			watching.Args = []string{server.URL, filepath.Join(picturesFolder(t), "template-"+template)}
			watcher := meet(t, walking, watching)
			var monitors struct{ Latency float64 }
			if watcher.Await("monitors", &monitors); monitors.Latency < 25 {
				t.Errorf("Godot's monitor shows a latency of %v ms, under the link's least", monitors.Latency)
			}
			if code := watcher.Wait(); code != 0 {
				t.Errorf("the game closed with %d", code)
			}
			// Among others, a level file that no longer matches its scene would warn.
			if output := strings.Join(watcher.Lines(), "\n"); strings.Contains(output, "Tickhall:") {
				t.Errorf("the add-on warned:\n%s", output)
			}
		})
	}
}

func TestAGameWithGoRulesPassesItsTestsAndPlaysFromAnExportedPack(t *testing.T) {
	t.Parallel()
	project := newGame(t, "--go", "--source", testkit.Root())
	module, binary, pack := filepath.Join(project, "server"), filepath.Join(t.TempDir(), "server"), filepath.Join(t.TempDir(), "game.pck")
	run(t, module, "go", "test", ".")
	run(t, module, "go", "build", "-o", binary, ".")
	write(t, "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n[preset.0.options]\nbinary_format/embed_pck=false\n", project, "export_presets.cfg")
	testkit.Godot{Project: project, Flags: []string{"--export-pack", "Linux", pack}}.Run(t)
	server := stack.ServeProcess(t, stack.Options{Binary: binary, Levels: filepath.Join(project, "levels")})
	game := testkit.Godot{Project: project, Script: "res://play.gd", Flags: []string{"--main-pack", pack}, Args: []string{server.URL}}
	meet(t, game, game)
}

func TestGoRulesCanComeFromAGitURL(t *testing.T) {
	t.Parallel()
	project := filepath.Join(t.TempDir(), "my game")
	run(t, t.TempDir(), testkit.Binary(t), "new", project, "--go", "--source", "file://"+testkit.Root())
	run(t, filepath.Join(project, "server"), "go", "test", ".")
}
