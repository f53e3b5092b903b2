//go:build long

package newgame_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// hangingMain is a game's server that never ends by itself. It holds a port for as long as it lives.
const hangingMain = `package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/tickhall/tickhall/cli"
)

func main() {
	go http.ListenAndServe(%q, nil)
	fmt.Println("the rules hang:", cli.Run(context.Background(), nil, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	time.Sleep(5 * time.Minute)
}
`

func TestThePanelBuildsGoRulesAndKillsThemIfTheyHang(t *testing.T) {
	t.Parallel()
	project, held := filepath.Join(t.TempDir(), "my game"), testkit.ReserveAddress(t)
	run(t, t.TempDir(), testkit.Binary(t), "new", project, "--go", "--source", testkit.Root())
	testkit.WriteFile(t, fmt.Sprintf(hangingMain, held), project, "server", "main.go")
	editor := panelUser(t, project, testkit.ReserveAddress(t), "running_go_rules").Start(t)
	var told struct{ Log string }
	if editor.Await("hanging", &told); !strings.Contains(told.Log, "Building") || isFree(held) {
		t.Fatalf("the panel did not say that it builds, or runs another program:\n%s", told.Log)
	}
	editor.Send("go on")
	editor.Await("killed", nil)
	testkit.Eventually(t, "the server to end", func() bool { return isFree(held) })
}

func TestThePanelExportsEveryLevelThatHoldsASavedResource(t *testing.T) {
	t.Parallel()
	project := filepath.Join(t.TempDir(), "my game")
	run(t, t.TempDir(), testkit.Binary(t), "new", project)
	testkit.WriteFile(t, "[gd_resource type=\"RectangleShape2D\" format=3]\n\n[resource]\nsize = Vector2(96, 96)\n", project, "pillar.tres")
	scene := strings.NewReplacer(
		`SubResource("Pillar")`, `ExtResource("pillar")`,
		"[gd_scene format=3]\n", "[gd_scene format=3]\n\n"+`[ext_resource type="Shape2D" path="res://pillar.tres" id="pillar"]`,
	).Replace(testkit.ReadFile(t, project, "world.tscn"))
	testkit.WriteFile(t, scene, project, "world.tscn")
	testkit.WriteFile(t, scene, project, "closed.tscn")
	editor := panelUser(t, project, testkit.ReserveAddress(t), "saving_a_shape").Start(t)
	// The pillar's middle is at 300, and the file counts in thousandths.
	for _, step := range []struct{ event, leftSide string }{{"saved_with_the_scene", "275000"}, {"saved_alone", "265000"}} {
		editor.Await(step.event, nil)
		for _, level := range []string{"world", "closed"} {
			if !strings.Contains(testkit.ReadFile(t, project, "levels", level+".level.json"), step.leftSide) {
				t.Errorf("at %s the level %s lacks the new shape", step.event, level)
			}
		}
		editor.Send("go on")
	}
}
