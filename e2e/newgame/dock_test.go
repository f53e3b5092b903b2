package newgame_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestThePanelRunsAServerAndBotsAndALevelIsExportedOnSave(t *testing.T) {
	t.Parallel()
	project := newGame(t)
	write(t, read(t, "testdata", "use_dock.gd"), project, "addons", "user", "use_dock.gd")
	write(t, "[plugin]\nname=\"user\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"use_dock.gd\"\n", project, "addons", "user", "plugin.cfg")
	settings := strings.Replace(read(t, project, "project.godot"), `plugin.cfg"`, `plugin.cfg", "res://addons/user/plugin.cfg"`, 1)
	write(t, settings+"\n[tickhall]\n\nurl=\"ws://"+testkit.FreeAddress(t)+"\"\n", project, "project.godot")

	// With its database made already, the server logs no path into the picture.
	run(t, project, testkit.Binary(t), "migrate", "up")
	editor := testkit.Godot{
		Project: project, Window: true, Flags: []string{"--editor", "--single-window"},
		Env: []string{"XDG_CONFIG_HOME=" + t.TempDir(), "PATH=" + filepath.Dir(testkit.Binary(t)) + ":" + os.Getenv("PATH")},
		// The editor looks for Vulkan, which a virtual screen lacks.
		AllowErrors: []string{"VK_KHR_surface", `Condition "err != OK" is true`},
		Args:        []string{filepath.Join(picturesFolder(t), "dock.png")},
	}.Start(t)
	var stopped struct{ Log string }
	editor.Await("stopped", &stopped)
	for _, want := range []string{"Exported res://world.tscn", "fibre", "draining"} {
		if !strings.Contains(stopped.Log, want) {
			t.Errorf("the panel's log lacks %q:\n%s", want, stopped.Log)
		}
	}
	if level := read(t, project, "levels", "world.level.json"); !strings.Contains(level, `"speed": 123`) {
		t.Errorf("the saved speed did not reach the level file:\n%s", level)
	}
}
