package lobby_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	scenes = "res://tests/world/scenes/"
	// These are values of TickhallClient.State and SceneMode.
	playing                   = "2"
	changeScene, manualScenes = 1, 2
)

func portals(room *gameserver.Room) {
	if room.Level().Name == "lobby" {
		room.OnJoin(func(p *gameserver.Player) { p.GoTo("meadow", "Gate") })
		return
	}
	room.OnJoin(func(p *gameserver.Player) { p.Send("greeting", room.Level().Name) })
	gameserver.Listen(room, "go", func(p *gameserver.Player, level string) error {
		p.GoTo(level, "Mouth")
		return nil
	})
	gameserver.Handle(room, "hidden", func(p *gameserver.Player, _ any) (bool, error) { return p.IsHidden(), nil })
}

func levels(t *testing.T) string {
	t.Helper()
	return stack.Serve(t, stack.Options{Game: portals, Levels: testkit.Root("dev", "e2e", "lobby", "testdata")}).URL
}

func TestAPortalChangesTheSceneWhileMessagesWait(t *testing.T) {
	t.Parallel()
	player := guest(t, levels(t))
	player.Do("set", "scene_mode", changeScene)
	player.Do("join", "lobby") // Its rules pass the player on at once.
	player.Next("message").Want(t, "greeting", scenes+"meadow.tscn")
	player.Do("send", "go", "cave")
	player.Next("message").Want(t, "greeting", scenes+"cave.tscn")
	player.Expect("[level, state, tree.current_scene.get_node('Hero').position]", `["cave", 2, (300.0, 40.0)]`)
	if left := testkit.Events[lobby.Event](player.Process, "left"); len(left) != 0 {
		t.Errorf("a portal ended play: %v", left)
	}

	// The cave is top_down, so the same hero now follows the prediction, up to a wall.
	player.Do("hold", "ui_right")
	player.Do("until", "me.position.x > 350 and me.velocity.x == 0")
	player.Expect("tree.current_scene.get_node('Hero').position == me.position and me.position.x < 400", "true")

	player.Do("leave")
	player.Do("join")
	player.Expect("level", "cave")
	player.Try("join", "lost").Want(t, "scene_missing", "lost.tscn")
}

func TestAPlayerIsHiddenUntilTheGameSaysThatItsSceneIsReady(t *testing.T) {
	t.Parallel()
	player := guest(t, levels(t))
	player.Do("set", "scene_mode", manualScenes)
	player.Do("start_joining", "cave")
	player.Next("level_changed").Want(t, "cave", scenes+"cave.tscn")
	if got := player.Do("request", "hidden"); got != "true" {
		t.Errorf("hidden is %s while the scene loads", got)
	}
	player.Do("open", scenes+"cave.tscn")
	player.Next("message").Want(t, "greeting", scenes+"cave.tscn")
	if got := player.Do("request", "hidden"); got != "false" {
		t.Errorf("hidden is %s once the scene is ready", got)
	}
}

// Each scene is a single-player hero and one TickhallWorld, with no line of code for the network.
func TestASinglePlayerSceneBecomesMultiplayerAt120HzWithInterpolation(t *testing.T) {
	t.Parallel()
	for level, distance := range map[string]float64{"meadow": 300, "field_3d": 6} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			url := levels(t)
			walker, watcher := named(t, url, "Ada"), lobby.Start(t, url, testkit.Godot{})
			for _, player := range []*lobby.Player{walker, watcher} {
				player.Do("look", "[engine.set('physics_ticks_per_second', 120), tree.set('physics_interpolation', true)]")
				player.Do("open", scenes+level+".tscn")
			}
			watcher.Do("until", "entities.size() == 2")
			walker.Do("until", "entities.size() == 2")
			walker.Do("hold", "ui_right")
			watcher.Do("until", "here.node_named('Ada').get_node('Legs').pose == 'run'")
			watcher.Do("until", "here.node_named('Ada').position.x > "+fmt.Sprint(distance))
			walker.Do("release", "ui_right")
			walker.Do("until", "not here.node_named('Ada').velocity")
			watcher.Do("until", "here.is_near('Ada', "+walker.Do("look", "var_to_str(here.node_named('Ada').position)")+")")
			watcher.Do("until", "here.node_named('Ada').get_node('Legs').pose == 'idle'")
			watcher.Expect("here.camera_owner() == here.node_named(me.name)", "true")
			if level == "field_3d" {
				watcher.Expect("snappedf(here.node_named('Ada').rotation_degrees.y, 0.1)", "-90.0")
			}
			walker.Expect("movement.corrections", "0")
		})
	}
}
