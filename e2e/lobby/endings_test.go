package lobby_test

import (
	"flag"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/tickhall/tickhall/e2e/lobby"
	"github.com/tickhall/tickhall/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

var crowd = flag.Int("crowd", 5, "clients that each ending must reach")

func TestEachEndingReachesEveryClientAt5FPS(t *testing.T) {
	t.Parallel()
	var kicking atomic.Bool
	database := testkit.Postgres(t)
	s := stack.Serve(t, stack.Options{
		Database: testkit.Database{URL: database}, AuthFlags: []string{"--min-game-version", "1.4"},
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
	execute(t, database, `INSERT INTO maintenance (id, message, closes_at) VALUES (1, 'Back at noon.', $1)`, time.Now().UnixMicro())
	allStop("maintenance", "Back at noon.")
	execute(t, database, `DELETE FROM maintenance`)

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

func execute(t *testing.T, url, statement string, arguments ...any) {
	t.Helper()
	connection, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = connection.Close(t.Context()) }()
	if _, err := connection.Exec(t.Context(), statement, arguments...); err != nil {
		t.Fatal(err)
	}
}
