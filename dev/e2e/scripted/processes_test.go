package scripted_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAFullServerTakesNoScriptedRoomAndOneAccountCannotFillIt(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{GameFlags: []string{"--max-godots=2", "--empty-room-timeout=1h"}})
	private := service.JoinRequest{Level: "market", RoomOptions: service.RoomOptions{Private: true}}
	// The directory hears a moment later that a room has emptied.
	open := func(g *guest) {
		testkit.Eventually(t, "a room of its own", func() bool { return g.enter(private) == nil })
	}
	greedy, modest := w.guest(), w.guest()
	for range 2 {
		open(greedy)
	}
	open(modest)

	wantFault(t, w.guest().enter(private), "unavailable")
	testkit.Eventually(t, "the directory to place no more", func() bool {
		_, err := w.guest().gateway.Ticket(t.Context(), private)
		return err != nil
	})
	testkit.Must(t, w.guest().enter(service.JoinRequest{Room: modest.Welcome().Room}))
	w.join("field")
	if _, metrics := w.Get(w.Game.AdminURL + "/metrics"); !strings.Contains(metrics, "\ntickhall_godots 2\n") {
		t.Errorf("the server does not have two Godots:\n%s", metrics)
	}
}

func TestAGameWithNoScriptedLevelNeedsNoGodot(t *testing.T) {
	t.Parallel()
	_, levels := project(t)
	plain := t.TempDir()
	testkit.WriteFile(t, testkit.ReadFile(t, levels, "field.level.json"), plain, "field.level.json")
	w := world{stack.Serve(t, stack.Options{Levels: plain, GameFlags: []string{"--godot", "no-such-godot"}}), t}
	if w.join("field"); w.logged("ERROR") > 0 {
		t.Errorf("the server complained:\n%s", w.Log())
	}
}

func TestAJoinThatFindsNoGodotNamesTheFix(t *testing.T) {
	t.Parallel()
	game, levels := project(t)
	w := world{stack.Serve(t, stack.Options{Levels: levels, GameFlags: []string{"--game", game, "--godot", filepath.Join(os.TempDir(), "no-such-godot")}}), t}
	for range 2 {
		wantFault(t, w.guest().enter(levelNamed("market")), "room_not_started", "install Godot 4.5", "GODOT")
	}
	if w.join("field"); w.logged("ERROR") != 1 || w.logged("ERROR", "install Godot") != 1 {
		t.Errorf("the log does not say it once:\n%s", w.Log())
	}
}
