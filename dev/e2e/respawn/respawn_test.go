// Package respawn_test plays single-player games that respawn their own player.
package respawn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/testkit"
)

// serve has a level for each setting and dimension, such as known2D. Its bounds end 8 units down.
// "old" names no setting, as in 0.1.0.
func serve(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	for suffix, bounds := range map[string]string{"2D": "-900000, -900000, 900000, 256000", "3D": "-30000, -8000, -9000, 30000, 9000, 9000"} {
		for name, settings := range map[string]string{"old": "", "known": `"teleports": "known"`, "any": `"teleports": "any"`} {
			testkit.WriteFile(t, fmt.Sprintf(
				`{"tickhall_level": 1, "scene": "user://level.tscn", "dimensions": %c, "mode": "reported", "settings": {%s}, "bounds": [%s]}`,
				suffix[0], settings, bounds), folder, name+suffix+".level.json")
		}
	}
	return stack.Serve(t, stack.Options{Levels: folder, Game: func(room *gameserver.Room) {
		rules.AddPlace(room)
		gameserver.Handle(room, "where", func(p *gameserver.Player, _ any) (float64, error) { return p.Position().X, nil })
	}}).URL
}

func start(t *testing.T, url string) *lobby.Player {
	t.Helper()
	player := lobby.Start(t, url, testkit.Godot{Script: "res://tests/respawn/player.gd"})
	player.Do("login_as_guest")
	return player
}

func want(t *testing.T, got, outcome string) {
	t.Helper()
	if !strings.HasPrefix(got, outcome) {
		t.Errorf("the hero is %s, want %s", got, outcome)
	}
}

func TestAGameRespawnsItsOwnPlayer(t *testing.T) {
	t.Parallel()
	url := serve(t)
	for _, each := range []struct {
		level, kind, onFall string
		depth               float64
		want, corrections   string
	}{
		{"known3D", "CharacterBody3D", "reload", 5, "at 0, 2 loads, 1 falls", "0"},
		{"known2D", "RigidBody2D", "remake", 5, "at 0, 1 loads, 1 falls", "0"},
		{"known2D", "Area2D", "none", 1000, "at 0, 1 loads, 0 falls", "1"},
		{"known3D", "RigidBody3D", "none", 1000, "at 0, 1 loads, 0 falls", "1"},
		// Its kill plane is below the bounds.
		{"known2D", "CharacterBody2D", "checkpoint", 40, "at 6, 1 loads, 1 falls", "1"},
		{"known2D", "spawned", "reload", 5, "at 0", "0"},
	} {
		t.Run(each.kind+" "+each.onFall, func(t *testing.T) {
			t.Parallel()
			player := start(t, url)
			player.Do("launch", each.level, each.kind, each.onFall, each.depth)
			want(t, player.Do("fall"), each.want)
			player.Expect("movement.corrections", each.corrections)
		})
	}
}

func TestALevelThatForbidsTeleportsTrapsNobody(t *testing.T) {
	t.Parallel()
	player := start(t, serve(t))
	player.Do("launch", "old3D", "CharacterBody3D", "reload", 5)
	var x int
	_, err := fmt.Sscanf(player.Do("fall"), "at %d", &x)
	testkit.Must(t, err)
	if x < 9 {
		t.Errorf("the hero stands at %d, want near the edge at 12", x)
	}
	player.AwaitLine("set its Teleports to known")
}

func TestAnyOtherTeleportNeedsTheLevelToAllowIt(t *testing.T) {
	t.Parallel()
	player := start(t, serve(t))
	player.Do("launch", "known3D", "RigidBody3D", "none", 1000)
	want(t, player.Do("teleport", -11), "at 0")
	player.AwaitLine("call Tickhall.movement.teleport(position), and set the TickhallLevel's Teleports to any")
	player.Do("launch", "any3D", "RigidBody3D", "none", 1000)
	want(t, player.Do("teleport", -11), "at -11")

	t.Log("the next launch is at the saved place, and a reload at the game's own start")
	player.Do("launch", "known3D", "CharacterBody3D", "checkpoint", 5)
	want(t, player.Do("fall"), "at 6")
	player.Do("launch", "known3D", "CharacterBody3D", "reload", 5)
	want(t, player.Do("settle"), "at 6")
	want(t, player.Do("fall"), "at 0, 2 loads, 1 falls")
	player.Expect("movement.corrections", "0")

	t.Log("a place in mid-fall is not saved")
	player.Do("quit_in_mid_fall")
	player.Do("launch", "known3D", "CharacterBody3D", "reload", 5)
	if got := player.Do("settle"); !strings.HasPrefix(got, "at 1") || !strings.HasSuffix(got, "1 loads, 0 falls") {
		t.Errorf("the hero is %s, want near the edge at 12 with no fall", got)
	}
}
