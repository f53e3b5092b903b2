package compat_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// This is a game that players already have, after its server was upgraded.
func TestAnOldAddonPlaysOnTodaysServer(t *testing.T) {
	eachSet(t, func(t *testing.T, set release.Set) {
		if !set.IsReleased() {
			return // Its add-on is today's.
		}
		godot := testkit.Godot{Project: projectWithAddonOf(t, set)}
		eachRecordingOf(t, set, func(t *testing.T, set release.Set, name string) {
			wantAll(t, set.Path("frames", name+".notes"), playIn(t, godot, set, name, serveScenario(t, set, name).URL))
		})
	})
}

func TestTheFirstAddonIsToldThatItCannotPlayTheModeScripted(t *testing.T) {
	eachSet(t, func(t *testing.T, set release.Set) {
		if !isFirst(set) {
			return
		}
		levels := t.TempDir()
		testkit.WriteFile(t, `{"tickhall_level": 1, "scene": "res://arena.tscn", "dimensions": 3, "mode": "scripted", "start": [0, 0, 0]}`, levels, "arena.level.json")
		// The server wants a game for such a level, though this player is refused before a room starts.
		server := stack.Serve(t, stack.Options{Levels: levels, GameFlags: []string{"--game", testkit.Root("godot-client"), "--godot", testkit.GodotPath(t)}})
		var joined struct{ Code, Message string }
		testkit.Godot{
			Project: projectWithAddonOf(t, set), Script: testkit.Root("dev", "compat", "godot", "join_level.gd"), Args: []string{server.URL, "arena"},
		}.Start(t).Await("joined", &joined)
		if joined.Code != "unsupported_step" || !strings.Contains(joined.Message, "has the mode scripted") || !strings.Contains(joined.Message, "update the game") {
			t.Errorf("joining gave %+v", joined)
		}
	})
}

func projectWithAddonOf(t *testing.T, set release.Set) string {
	t.Helper()
	addon, err := archive.Addon(set.Version())
	testkit.Must(t, err)
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(filepath.Join(project, "addons", "tickhall"), addon))
	testkit.WriteFile(t, "config_version=5\n\n[autoload]\n\nTickhall=\"*res://addons/tickhall/tickhall.gd\"\n", project, "project.godot")
	for _, script := range []string{"tests/harness/driven.gd", "tests/harness/error_watch.gd"} {
		testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("godot-client", script)), project, script)
	}
	return project
}
