package mistakes_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The add-on, the demo and the small templates share one editor, whose start costs more than their scenes.
// make test-first-open opens each template, whole games too, as a project of its own.
func TestEverySceneOpensAndSavesInTheEditor(t *testing.T) {
	t.Parallel()
	all := emptyProject(t)
	testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("godot-client", "project.godot")), all.path("project.godot"))
	for _, folder := range []string{"addons", "demo"} {
		testkit.Must(t, os.CopyFS(all.path(folder), os.DirFS(testkit.Root("godot-client", folder))))
	}
	for _, template := range slices.DeleteFunc(stack.Templates(t), games.IsGame) {
		addTemplate(t, all, template)
	}
	scenes, longAgo := filesIn(t, all, ".tscn"), time.Now().Add(-time.Hour)
	for _, scene := range scenes {
		testkit.Must(t, os.Chtimes(all.path(scene), longAgo, longAgo))
	}

	all.addEditorUser(t)
	editor := testkit.Godot{Project: string(all), Flags: []string{"--editor"}, Args: []string{"save_every_scene"}, Env: []string{"XDG_CONFIG_HOME=" + t.TempDir()}}
	wantNothing(t, messagesOf(editor.Run(t)))
	for _, scene := range scenes {
		if info, err := os.Stat(all.path(scene)); err != nil || info.ModTime().Sub(longAgo) < time.Minute {
			t.Errorf("%s was not saved", scene)
		}
	}
	// Saving exported the levels, so this also finds a file of the demo that is stale.
	for _, level := range filesIn(t, project(testkit.Root("godot-client", "demo", "levels")), ".json") {
		if testkit.ReadFile(t, all.path("demo", "levels", level)) != testkit.ReadFile(t, testkit.Root("godot-client", "demo", "levels", level)) {
			t.Errorf("the editor's %s differs from the demo's", level)
		}
	}
}

// addTemplate puts a new game into a folder of another project, and gives its level a name of its own.
func addTemplate(t *testing.T, into project, template string) {
	t.Helper()
	game := newGame(t, template)
	moved := strings.NewReplacer("res://addons/", "res://addons/", "res://world.tscn", "res://"+template+"/"+template+".tscn", "res://", "res://"+template+"/")
	for _, extension := range []string{".tscn", ".tres", ".gd"} {
		for _, file := range filesIn(t, game, extension) {
			if !strings.HasPrefix(file, "addons/") && file != "newcomer.gd" {
				testkit.WriteFile(t, moved.Replace(testkit.ReadFile(t, game.path(file))), into.path(strings.TrimPrefix(moved.Replace("res://"+file), "res://")))
			}
		}
	}
}

func filesIn(t *testing.T, game project, extension string) (files []string) {
	t.Helper()
	testkit.Must(t, fs.WalkDir(os.DirFS(string(game)), ".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			files = append(files, path)
		}
		return err
	}))
	return files
}
