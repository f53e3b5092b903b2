package newgame_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// publish commits the working tree to a new repository, and returns that repository's URL.
func publish(t *testing.T) string {
	t.Helper()
	repository := filepath.Join(t.TempDir(), "tickhall.git")
	run(t, "", "git", "init", "--quiet", "--bare", repository)
	git := []string{"--git-dir", repository, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	run(t, testkit.Root(), "git", append(git, "add", "--all")...)
	run(t, testkit.Root(), "git", append(git, "commit", "--quiet", "--no-verify", "--message", "The working tree")...)
	return (&url.URL{Scheme: "file", Path: repository}).String()
}

// installFromGit follows docs/guide/installing.md, and then removes the clone.
func installFromGit(t *testing.T, source string) (program string) {
	t.Helper()
	clone, bin := t.TempDir(), t.TempDir()
	run(t, "", "git", "clone", "--quiet", source, clone)
	run(t, clone, "env", "GOBIN="+bin, "go", "install", "./cmd/tickhall")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(bin, "tickhall")
}

func TestEachTemplatePlaysAfterAnInstallFromAGitURL(t *testing.T) {
	t.Parallel()
	source := publish(t)
	program := installFromGit(t, source)
	playEachTemplate(t, program)
	t.Run("go", func(t *testing.T) {
		t.Parallel()
		made := makeGame(t, program, "--go", "--source", source)
		run(t, filepath.Join(made.project, "server"), "go", "test", ".")
		playFromAPack(t, made)
	})
}

func TestGoRulesCanUseACheckoutInPlace(t *testing.T) {
	t.Parallel()
	run(t, filepath.Join(newGame(t, "--template", "3d", "--go", "--source", testkit.Root()), "server"), "go", "test", ".")
}

func playEachTemplate(t *testing.T, program string) {
	t.Helper()
	for _, template := range []string{"top_down", "platformer", "3d", "rpc"} {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			made := makeGame(t, program, "--template", template)
			_, address := made.startServer(t)
			walking := testkit.Godot{Project: made.project, Script: "res://play.gd", Args: []string{address}}
			watching := walking
			watching.Window, watching.Flags = true, []string{"--max-fps", "15"}
			watching.Args = []string{address, filepath.Join(picturesFolder(t), "template-"+template)}
			watcher := meet(t, walking, watching)
			var monitors struct{ Latency float64 }
			if watcher.Await("monitors", &monitors); monitors.Latency < 25 {
				t.Errorf("Godot's monitor shows a latency of %v ms, under the link's least", monitors.Latency)
			}
			watcher.Send("quit")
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

// playFromAPack also ends the server under the players, who must be told.
func playFromAPack(t *testing.T, made game) {
	t.Helper()
	pack := filepath.Join(t.TempDir(), "game.pck")
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "export_presets.cfg"), made.project, "export_presets.cfg")
	addSecrets(t, made.project)
	testkit.Godot{Project: made.project, Flags: []string{"--export-pack", "Linux", pack}}.Run(t)
	checkNoSecrets(t, made.project, pack)
	server, address := made.startServer(t)
	player := testkit.Godot{Pack: pack, Script: "res://play.gd", Args: []string{address}}
	watcher := meet(t, player, player)
	watcher.Send("read the notice")
	server.Signal(syscall.SIGKILL)
	var notice struct{ Text string }
	if watcher.Await("notice", &notice); notice.Text != "Reconnecting…" {
		t.Errorf("with no server, the player reads %q", notice.Text)
	}
}
