package newgame_test

import (
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestThePanelRunsAServerAndBotsAndALevelIsExportedOnSave(t *testing.T) {
	t.Parallel()
	project, address := filepath.Join(t.TempDir(), "my game"), testkit.ReserveAddress(t)
	run(t, t.TempDir(), testkit.Binary(t), "new", project)
	// With its database made already, the server logs no path into the picture.
	run(t, project, testkit.Binary(t), "migrate", "up")
	user := panelUser(t, project, address, "touring_and_crashing", filepath.Join(picturesFolder(t), "dock.png"))
	// Drawing the editor in software is most of the work, and only the picture needs it.
	user.Window = *pictures != ""
	editor := user.Start(t)
	logHas := func(event string, parts ...string) (lines int) {
		t.Helper()
		var told struct{ Log string }
		editor.Await(event, &told)
		for _, part := range parts {
			if !strings.Contains(told.Log, part) {
				t.Errorf("at %s the panel's log lacks %q:\n%s", event, part, told.Log)
			}
		}
		return strings.Count(told.Log, "\n")
	}

	for mistake, fix := range map[string]string{"no_program": "into Program", "port_in_use": "another port", "bad_url": "ws://" + address} {
		if lines := logHas(mistake, fix); lines != 1 {
			t.Errorf("%s got %d messages", mistake, lines)
		}
	}
	logHas("bots_play", "fibre", "Exported res://world.tscn")
	if level := testkit.ReadFile(t, project, "levels", "world.level.json"); !strings.Contains(level, `"speed": 123`) {
		t.Errorf("the saved speed did not reach the level file:\n%s", level)
	}
	if seen := inViewOfTheGame(t, address); seen < 2 {
		t.Errorf("a player of the game's version has %v entities in view, itself among them", seen)
	}
	editor.Send("go on")
	logHas("stopped", "5 joined, 0 failed", `"[b]pit[/b]"`, "stopped")
	if ignored := testkit.ReadFile(t, project, "tickhall-data", ".gitignore"); ignored != "*\n" {
		t.Errorf("git is told to ignore %q of the accounts", ignored)
	}

	logHas("crashing", "listening")
	testkit.Eventually(t, "the server to follow its editor", func() bool { return isFree(address) })
}

func isFree(address string) bool {
	listener, err := net.Listen("tcp", address)
	return err == nil && listener.Close() == nil
}

// panelUser returns an editor that does what a method of use_dock.gd does.
func panelUser(t *testing.T, project, address string, args ...string) testkit.Godot {
	t.Helper()
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "use_dock.gd"), project, "addons", "user", "use_dock.gd")
	testkit.WriteFile(t, "[plugin]\nname=\"user\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"use_dock.gd\"\n", project, "addons", "user", "plugin.cfg")
	settings := strings.Replace(testkit.ReadFile(t, project, "project.godot"), `plugin.cfg"`, `plugin.cfg", "res://addons/user/plugin.cfg"`, 1)
	testkit.WriteFile(t, settings+"\n[tickhall]\n\nurl=\"ws://"+address+"\"\n", project, "project.godot")
	return testkit.Godot{
		Project: project, Args: args, Flags: []string{"--editor", "--single-window"},
		Env: []string{"XDG_CONFIG_HOME=" + t.TempDir(), "PATH=" + filepath.Dir(testkit.Binary(t)) + ":" + os.Getenv("PATH")},
		// The editor looks for Vulkan, which a virtual screen lacks.
		AllowErrors: []string{"VK_KHR_surface", `Condition "err != OK" is true`},
	}
}

func inViewOfTheGame(t *testing.T, address string) float64 {
	t.Helper()
	printed, err := exec.CommandContext(t.Context(), testkit.Binary(t), "bots", "--url", "ws://"+address,
		"--level", "world", "--game-version", "0.1.0", "--count", "1", "--duration", "1s", "--json").Output()
	var summary struct {
		InView float64 `json:"visible_mean"`
	}
	if err != nil || json.Unmarshal(printed, &summary) != nil {
		t.Fatalf("the player failed: %v\n%s", err, printed)
	}
	return summary.InView
}
