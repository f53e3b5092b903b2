// Package steptest plays the mode scripted: a real room, its Godot, and a player's game in another Godot.
// testdata/game has three controllers, each as a tutorial would write it and as it is ported.
package steptest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The engines of 3D physics, as project.godot names them.
const jolt, godotPhysics = "Jolt Physics", "GodotPhysics3D"

var (
	controllers = []string{"platformer", "first_person", "third_person"}

	scratch  string
	prepared = map[string]*sync.Once{jolt: {}, godotPhysics: {}}
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "tickhall-steps"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// project returns the folder of the game, whose folder levels has each scene and its level file.
func project(tb testing.TB, engine string) string {
	tb.Helper()
	game := filepath.Join(scratch, strings.Fields(engine)[0])
	prepared[engine].Do(func() {
		testkit.Must(tb, os.CopyFS(game, os.DirFS("testdata/game")))
		testkit.Must(tb, os.CopyFS(game, godotclient.Files))
		testkit.WriteFile(tb, strings.Replace(testkit.ReadFile(tb, game, "project.godot"), jolt, engine, 1), game, "project.godot")
		for _, script := range []string{"tests/harness/driven.gd", "tests/harness/error_watch.gd"} {
			testkit.WriteFile(tb, testkit.ReadFile(tb, testkit.Root("godot-client", script)), game, script)
		}
		testkit.Godot{Project: game, Script: "res://build.gd"}.Run(tb)
		scenes := []string{"res://levels/probe.tscn"}
		for _, name := range controllers {
			scenes = append(scenes, "res://levels/"+name+".tscn")
		}
		job, err := json.Marshal(map[string]any{"scenes": scenes, "folder": filepath.Join(game, "levels")})
		testkit.Must(tb, err)
		path := testkit.WriteFile(tb, string(job), game, "job.txt")
		testkit.Godot{Project: game, Script: "res://addons/tickhall/export/command.gd", Args: []string{path}}.Run(tb)
		var exported struct {
			Outcomes []struct {
				Error    string
				Warnings []string
			}
		}
		testkit.Must(tb, json.Unmarshal([]byte(testkit.ReadFile(tb, path)), &exported))
		for _, outcome := range exported.Outcomes {
			if outcome.Error != "" || len(outcome.Warnings) > 0 {
				tb.Errorf("a level's export gave %+v", outcome)
			}
		}
	})
	return game
}
