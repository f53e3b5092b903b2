// Package newgame_test does what a newcomer does: it installs Tickhall, makes a game and plays it.
package newgame_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "a folder for the screenshots of docs/guide/new-game.md")

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func picturesFolder(t *testing.T) string {
	t.Helper()
	if *pictures != "" {
		return *pictures
	}
	return t.TempDir()
}

// newGame makes a game outside the checkout, with the working tree's tickhall.
func newGame(t *testing.T, flags ...string) (project string) {
	t.Helper()
	return makeGame(t, testkit.Binary(t), flags...).project
}

// game is a project that "tickhall new" made.
type game struct {
	project, program string
	// serve holds the commands that it said to run.
	serve string
}

func makeGame(t *testing.T, program string, flags ...string) game {
	t.Helper()
	const name = "Zoë's game"
	parent := t.TempDir()
	said := run(t, parent, program, append([]string{"new", name}, flags...)...)
	made := game{filepath.Join(parent, name), program, strings.Join(regexp.MustCompile(`(?m)^  .*`).FindAllString(said, -1), " && ")}
	addPlayScript(t, made.project)
	return made
}

// addPlayScript makes every warning an error, and adds a script that plays the game.
func addPlayScript(t *testing.T, project string) {
	t.Helper()
	warnings := regexp.MustCompile(`(?m)^gdscript/warnings/\w+=2\n`).FindAllString(testkit.ReadFile(t, testkit.Root("godot-client", "project.godot")), -1)
	testkit.WriteFile(t, testkit.ReadFile(t, project, "project.godot")+"\n[debug]\n\n"+strings.Join(warnings, ""), project, "project.godot")
	harness := testkit.Root("godot-client", "tests", "harness")
	testkit.WriteFile(t, strings.ReplaceAll(testkit.ReadFile(t, harness, "driven.gd"), "tests/harness/", ""), project, "driven.gd")
	testkit.WriteFile(t, testkit.ReadFile(t, harness, "error_watch.gd"), project, "error_watch.gd")
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "play.gd"), project, "play.gd")
}

// startServer types the commands that "tickhall new" printed, and returns the server and its URL.
func (g game) startServer(t *testing.T) (*testkit.Process, string) {
	t.Helper()
	testkit.ImportProject(t, g.project)
	typed := exec.CommandContext(t.Context(), "sh", "-c", g.serve)
	typed.Dir = filepath.Dir(g.project)
	typed.Env = append(os.Environ(), "PATH="+filepath.Dir(g.program)+":"+os.Getenv("PATH"), "TICKHALL_LISTEN=127.0.0.1:0", "TICKHALL_LINK=wifi")
	server := testkit.Start(t, typed)
	return server, regexp.MustCompile(`ws://[\d.:]+`).FindString(server.AwaitLine("listening"))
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
