package lobby_test

import (
	"flag"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

var crowd = flag.Int("crowd", 5, "clients that each ending must reach")

func TestEachEndingReachesEveryClientAt5FPS(t *testing.T) {
	t.Parallel()
	var kicking atomic.Bool
	s := stack.Serve(t, stack.Options{
		Database: testkit.Database{URL: testkit.Postgres(t)}, AuthFlags: []string{"--min-game-version", "1.4"},
		Game: func(room *gameserver.Room) {
			room.OnTick(func() {
				for _, p := range room.Players() {
					if kicking.Load() {
						p.Kick("Play nicely.")
					}
				}
			})
		},
	})
	godot := testkit.Godot{Script: "res://tests/play/crowd.gd", Args: []string{s.URL, fmt.Sprint(*crowd)}}.Start(t)
	do := func(line string) {
		godot.Send(line)
		godot.Await("done", nil)
	}
	allStop := func(code, text string) {
		for range *crowd {
			var stopped lobby.Event
			godot.Await("stopped", &stopped)
			stopped.Want(t, code, text)
		}
	}

	do("join 1.3")
	allStop("version_too_old", "1.4")

	do("join 1.4")
	kicking.Store(true)
	allStop("kicked", "Play nicely.")
	kicking.Store(false)

	do("join 1.4")
	do("twins")
	allStop("logged_in_elsewhere", "account")

	do("join 1.4")
	s.Command("maintenance", "start", "Back at noon.", "--close-in", "0s")
	allStop("maintenance", "Back at noon.")
	s.Command("maintenance", "end")

	do("join 1.4")
	for i := range *crowd {
		s.Command("accounts", "ban", fmt.Sprint("player", i), "--reason", "speed hack")
	}
	allStop("banned", "speed hack")

	do("guests")
	do("join 1.4")
	s.Game.Stop()
	allStop("shutting_down", "shutting down")
}
