package lobby_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

// echo sends each count back, and keeps the last one in the save.
func echo(room *gameserver.Room) {
	room.OnJoin(func(p *gameserver.Player) { p.Set("count", *gameserver.Saved(p, "count", 0)) })
	gameserver.Listen(room, "count", func(p *gameserver.Player, count int) error {
		*gameserver.Saved(p, "count", 0) = count
		p.Send("counted", count)
		return nil
	})
	gameserver.Listen(room, "wave", func(p *gameserver.Player, _ any) error {
		p.Emit("wave", "hello")
		p.Set("waved", true)
		return nil
	})
}

// cable stands between one player and a stack.
type cable struct {
	*toxiproxy.Proxy
	t *testing.T
}

func newCable(t *testing.T, s *stack.Stack) cable {
	t.Helper()
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	c := cable{toxiproxy.NewProxy(server, "cable", testkit.ReserveAddress(t), strings.TrimPrefix(s.URL, "ws://")), t}
	c.plugIn()
	t.Cleanup(c.Stop)
	return c
}

func (c cable) url() string { return "ws://" + c.Listen }

func (c cable) plugIn() {
	c.t.Helper()
	if err := c.Start(); err != nil {
		c.t.Fatal(err)
	}
}

func TestACutOrSilentLinkKeepsTheEntityAndDeliversEachMessageOnce(t *testing.T) {
	t.Parallel()
	const count = 240
	c := newCable(t, stack.Serve(t, stack.Options{Game: echo}))
	player := guest(t, c.url())
	player.Do("join", "lobby")
	me := player.Do("look", "me.get_instance_id()")
	player.Do("count_to", count)
	for range 3 {
		player.Next("message")
		c.Stop()
		player.Next("reconnecting").Want(t, "connection_lost", "")
		c.plugIn()
		player.Do("until", "state == "+playing)
	}
	if _, err := c.Toxics.AddToxicJson(strings.NewReader(`{"name": "void", "type": "timeout", "attributes": {"timeout": 0}}`)); err != nil {
		t.Fatal(err)
	}
	player.Begin("request", "wave")
	player.Next("reconnecting").Want(t, "connection_lost", "silent")
	c.Toxics.ResetToxics(t.Context())
	player.Next("done").Want(t, "", "")

	testkit.Eventually(t, "the last count", func() bool { return player.Count("message", fmt.Sprint(count)) > 0 })
	for i, message := range testkit.Events[lobby.Event](player.Process, "message") {
		if message.Value != fmt.Sprint(i+1) {
			t.Fatalf("message %d holds %s", i+1, message.Value)
		}
	}
	player.Expect("me.get_instance_id()", me)
	if joins := player.Count("joined", "lobby"); joins != 1 {
		t.Errorf("the player joined %d times", joins)
	}
}

func TestAfterTheGraceOrARestartThePlayerJoinsAgainFromTheSave(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Game: echo, GameFlags: []string{"--grace", "1s"}})
	c := newCable(t, s)
	player, watcher := named(t, c.url(), "Ada"), guest(t, s.URL)
	player.Do("open", "res://demo/main.tscn")
	watcher.Do("join", "lobby")
	watcher.Do("until", "entities.size() == 2")
	player.Next("joined")
	player.Do("request", "count", 5)
	c.Stop()
	watcher.Do("until", "entities.size() == 1")
	c.plugIn()
	player.Next("joined")
	player.Expect("[me.props.count, room.id]", watcher.Do("look", "[5, room.id]"))
	watcher.Do("until", "entities.size() == 2")

	player.Do("request", "count", 6)
	s.Gateway.Restart()
	watcher.Next("reconnecting").Want(t, "shutting_down", "")
	player.Next("joined")
	player.Expect("me.props.count", "6")
	watcher.Do("until", "state == "+playing+" and entities.size() == 2")
	if left := testkit.Events[lobby.Event](player.Process, "left"); len(left) != 0 {
		t.Errorf("play ended: %v", left)
	}

	player.Do("set", "reconnect_timeout", 1)
	c.Stop()
	player.Next("left").Want(t, "connection_lost", "Could not get back in")
}

func TestWhenAGameServerIsKilledThePlayerGetsAnother(t *testing.T) {
	t.Parallel()
	s := stack.Split(t, stack.Options{AuthFlags: []string{"--lease-timeout", "6s"}})
	player := guest(t, s.URL)
	player.Do("join", "lobby")
	player.Next("joined")
	s.AddGameServer()
	s.Game.Kill()
	player.Next("reconnecting")
	player.Next("joined")
	player.Expect("state", playing)
}

func TestAPlayerWhoLoggedInElsewhereDuringACutDoesNotFightBack(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	c := newCable(t, s)
	first, second := named(t, c.url(), "Ada"), lobby.Start(t, s.URL, testkit.Godot{})
	first.Do("join", "lobby")
	c.Stop()
	second.Do("login", "Ada", stack.Password)
	second.Do("join", "lobby")
	c.plugIn()
	first.Next("left").Want(t, "logged_in_elsewhere", "")
	second.Expect("state", playing)

	// After a restart, no game server remembers why the first player's seat went.
	first.Do("join", "lobby")
	second.Next("left")
	c.Stop()
	s.Gateway.Restart()
	second.Do("join", "lobby")
	c.plugIn()
	first.Next("left").Want(t, "logged_in_elsewhere", "")
	second.Expect("state", playing)
}

func TestAFrozenClientWakesToThePresentWithNoReplay(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{Game: echo})
	sleeper, waver := guest(t, s.URL), named(t, s.URL, "Ada")
	waver.Do("open", "res://demo/main.tscn")
	sleeper.Do("join", "lobby")
	sleeper.Do("until", "entities.size() == 2")
	sleeper.Signal(syscall.SIGSTOP)
	waver.Do("request", "wave")
	waver.Do("until", "clock.now() > "+waver.Do("look", "clock.now() + 4.0"))
	waver.Do("look", "here.node_named('Ada').set('position', Vector2(7, 9))")
	sleeper.Signal(syscall.SIGCONT)
	sleeper.Do("until", "here.entity_named('Ada').position == Vector2(7, 9) and clock.now() - render_time < 0.3")
	sleeper.Expect("here.entity_named('Ada').props.waved", "true")
	if replayed := sleeper.Count("entity_event", "hello"); replayed != 0 {
		t.Error("an event from seconds ago was played")
	}
}
