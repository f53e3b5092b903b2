//go:build long

package newgame_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

// installFromArchive unpacks what make dist built for this machine.
func installFromArchive(t *testing.T) (program string) {
	t.Helper()
	bin := t.TempDir()
	run(t, bin, "tar", "-xzf", testkit.Root("dist", "tickhall_"+version.Number+"_linux_"+runtime.GOARCH+".tar.gz"))
	return filepath.Join(bin, "tickhall")
}

func TestArchiveGivesARunningGameForEachTemplate(t *testing.T) {
	program := installFromArchive(t)
	if said := run(t, "", program, "version"); said != "tickhall "+version.Number+"\n" {
		t.Errorf("the program says %q", said)
	}
	playEachTemplate(t, program)
	t.Run("pack", func(t *testing.T) {
		t.Parallel()
		playFromAPack(t, makeGame(t, program, "--template", "platformer"))
	})
}

func TestArchiveRunsEachWholeGame(t *testing.T) {
	playEachGame(t, installFromArchive(t))
}

func TestGitURLRunsEachWholeGame(t *testing.T) {
	playEachGame(t, installFromGit(t, publish(t)))
}

func playEachGame(t *testing.T, program string) {
	t.Helper()
	games.Each(t, program, func(t *testing.T, project *games.Project) {
		project.Serve(t)
		project.Play(t)
	})
}

func TestArchivedAddonWorksWhenUnpackedByHandAndTicked(t *testing.T) {
	unpacked, project := t.TempDir(), filepath.Join(t.TempDir(), "by hand")
	run(t, unpacked, "unzip", "-q", testkit.Root("dist", "tickhall-addon_"+version.Number+".zip"))
	testkit.WriteFile(t, "config_version=5\n[editor_plugins]\nenabled=PackedStringArray(\"res://addons/user/plugin.cfg\")\n", project, "project.godot")
	testkit.WriteFile(t, "[plugin]\nname=\"user\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"tick.gd\"\n", project, "addons", "user", "plugin.cfg")
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "tick.gd"), project, "addons", "user", "tick.gd")
	run(t, unpacked, "cp", "-r", "tickhall-addon_"+version.Number+"/addons", project)
	editor := testkit.Godot{Project: project, Flags: []string{"--editor"}, Args: []string{"tick"}, Env: []string{"XDG_CONFIG_HOME=" + t.TempDir()}}.Run(t)
	if output := strings.Join(editor.Lines(), "\n"); strings.Contains(output, "WARNING") {
		t.Errorf("the editor warned:\n%s", output)
	}

	// A template's scenes are the game, but its add-on and its settings make way for those made by hand.
	made := makeGame(t, installFromArchive(t))
	for _, name := range []string{"addons", "project.godot"} {
		target := filepath.Join(made.project, name)
		if err := errors.Join(os.RemoveAll(target), os.Rename(filepath.Join(project, name), target)); err != nil {
			t.Fatal(err)
		}
	}
	_, address := made.startServer(t)
	player := testkit.Godot{Project: made.project, Script: "res://play.gd", Args: []string{address}}
	meet(t, player, player)
}
