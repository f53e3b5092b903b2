package lobby_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func follower(t *testing.T, url string) *lobby.Player {
	t.Helper()
	return lobby.Start(t, url, testkit.Godot{
		Script: "res://tests/world/follower.gd", AllowErrors: []string{`could not join "nowhere"`, `does not join "cave"`},
	})
}

func TestTheWorldJoinsEachLevelsSceneButLeavesNoChosenRoom(t *testing.T) {
	t.Parallel()
	player := follower(t, levels(t))
	player.Do("open_and_settle", scenes+"meadow.tscn")
	player.Do("shelve_and_open", scenes+"cave.tscn")
	player.Do("until", "level == 'cave' and here.plays_as('Hero')")
	player.Do("unshelve")
	player.Do("until", "level == 'meadow' and here.plays_as('Hero')")
	player.Expect("[here.world().player.position, movement.corrections]", "[(20.0, 10.0), 0]")
	player.Do("look", "here.world().set('level', 'cave')")
	player.Do("until", "level == 'cave' and here.plays_as('Hero')")
	if left := testkit.Events[lobby.Event](player.Process, "left"); len(left) != 0 {
		t.Errorf("a change of level ended play: %v", left)
	}

	t.Log("the server's choice stands")
	player.Do("send", "go", "meadow")
	player.Do("until", "level == 'meadow' and state == "+playing)
	player.Do("open_and_settle", scenes+"cave.tscn")
	player.Expect("level", "meadow")
	player.AwaitLine(`To go there anyway, call Tickhall.join("cave")`)

	t.Log("so does the code's")
	player.Do("join", "meadow", map[string]any{"private": true})
	code := player.Do("look", "room.code")
	player.Do("open_and_settle", scenes+"cave.tscn")
	player.Expect("room.code", code)

	t.Log("a level that the server lacks leaves nobody behind in the old one")
	player.Do("leave")
	player.Next("left")
	player.Do("open_and_settle", scenes+"meadow.tscn")
	player.Do("look", "here.world().set('level', 'nowhere')")
	player.Next("left").Want(t, "unknown_level", "nowhere")
}

func TestTheWorldFollowsThePlayersNodeAndAccount(t *testing.T) {
	t.Parallel()
	url := levels(t)
	watcher, player := named(t, url, "Watcher"), follower(t, url)
	watcher.Do("join", "meadow")
	for _, name := range []string{"Bob", "Ada"} {
		player.Do("register", name, stack.Password)
	}
	player.Do("open_and_settle", scenes+"meadow.tscn")

	player.Do("look", "here.world().set('player', here.add_hero('Knight'))")
	player.Do("until", "here.plays_as('Knight')")
	player.Do("look", "tree.current_scene.get_node('Knight').translate(Vector2(0, 30))")
	watcher.Do("until", "entities.size() == 2")
	watcher.Do("until", "here.entity_named('Ada').position.y > 39")
	player.Expect("here.world().entity_of(tree.current_scene.get_node('Hero')) == null", "true")

	t.Log("a freed player's successor takes over with no assignment")
	player.Do("look", "[here.world().player.queue_free(), here.add_hero('Heir')]")
	player.Do("until", "here.plays_as('Heir')")

	t.Log("a login as oneself changes nothing, and one as another ends the play")
	player.Do("login", "Ada", stack.Password)
	player.Expect("[state, me.name]", `[2, "Ada"]`)
	player.Do("login", "Bob", stack.Password)
	player.Next("left").Want(t, "left", "Another account")
	player.Do("until", "here.plays_as('Heir')")
	player.Expect("me.name", "Bob")
	watcher.Do("until", "not here.entity_named('Ada')")

	player.Do("join_during_login", "Ada", stack.Password, "cave")
	player.Expect("[level, me.name]", `["cave", "Ada"]`)
	player.Do("logout")
	player.Do("join_during_login", "Bob", stack.Password, "cave")
	player.Expect("[level, me.name]", `["cave", "Bob"]`)
}
