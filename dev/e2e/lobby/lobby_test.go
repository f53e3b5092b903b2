package lobby_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTwoPlayersMeetOnServe(t *testing.T) {
	t.Parallel()
	lobby.Meet(t, stack.ServeProcess(t, stack.Options{}).URL, "register")
}

func TestTwoPlayersMeetOnThreeProcessesAndPostgres(t *testing.T) {
	t.Parallel()
	lobby.Meet(t, stack.Split(t, stack.Options{}).URL, "register")
}

func TestWhoeverQuitsOrIsKilledIsRemovedOnce(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Link: "wifi", GameFlags: []string{"--grace", "2s"}})
	watcher, quitter, victim := named(t, s.URL, "Ada"), named(t, s.URL, "Bob"), named(t, s.URL, "Cyd")
	for _, player := range []*lobby.Player{watcher, quitter, victim} {
		player.Do("open", "res://demo/main.tscn")
	}
	watcher.Do("until", "entities.size() == 3")
	watcher.Do("look", "tree.set('paused', true)")
	quitter.Begin("exit")
	victim.Kill()
	watcher.Do("until", "entities.size() == 1")
	watcher.Do("until", "render_time > "+watcher.Do("look", "clock.now() + 1.0"))
	for _, name := range []string{"Bob", "Cyd"} {
		if added, removed := watcher.Count("entity_added", name), watcher.Count("entity_removed", name); added != 1 || removed != 1 {
			t.Errorf("%s was added %d times and removed %d times", name, added, removed)
		}
	}
}

func TestEveryJoinEndsWithItsCause(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{AuthFlags: []string{"--min-game-version", "1.4"}})
	player := lobby.Start(t, s.URL, testkit.Godot{})
	player.Try("request", "buy").Want(t, "not_joined", "join()")
	player.Do("login_as_guest")
	player.Try("join", "lobby").Want(t, "version_too_old", "1.4")
	player.Do("set", "game_version", "1.4")
	player.Try("join_and_leave", "lobby").Want(t, "cancelled", "leave()")
	player.Expect("state", "0")

	player.Do("join", "lobby")
	player.Expect("[clock.is_ready, me.is_me, entities.has(me.id), level]", `[true, true, true, "lobby"]`)
	player.Try("join", "", map[string]any{"code": "ZZZZZZ"}).Want(t, "room_not_found", "")
	player.Expect("level", "lobby")

	player.Do("set", "url", "ws://"+testkit.ReserveAddress(t))
	player.Try("login_as_guest").Want(t, "unreachable", "tickhall serve")
	player.Expect("state", "0")
}

func TestRoomsAreMadeListedAndEnteredByCode(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	maker, friend := guest(t, s.URL), guest(t, s.URL)
	maker.Do("join", "lobby", map[string]any{"create": true, "capacity": 4, "settings": map[string]any{"map": "dunes"}})
	friend.Do("keep_rooms", "lobby")
	friend.Expect("[here.rooms.size(), here.rooms[0].settings.map, int(here.rooms[0].capacity)]", `[1, "dunes", 4]`)
	friend.Do("join", "", map[string]any{"room": friend.Do("look", "here.rooms[0].room")})
	friend.Expect("[room.id, room.settings.map]", maker.Do("look", "[room.id, 'dunes']"))

	maker.Do("join", "lobby", map[string]any{"private": true})
	friend.Do("join", "", map[string]any{"code": maker.Do("look", "room.code")})
	friend.Expect("room.id", maker.Do("look", "room.id"))
}

func guest(tb testing.TB, url string) *lobby.Player {
	tb.Helper()
	player := lobby.Start(tb, url, testkit.Godot{})
	player.Do("login_as_guest")
	return player
}

func named(tb testing.TB, url, name string) *lobby.Player {
	tb.Helper()
	player := lobby.Start(tb, url, testkit.Godot{})
	player.Do("register", name, stack.Password)
	return player
}
