package compat_test

import (
	"os"
	"path/filepath"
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
			wantAll(t, set.Path("frames", name+".notes"), playIn(t, godot, set, name, stack.Serve(t, optionsFor(set)).URL))
		})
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
