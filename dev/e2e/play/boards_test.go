package play_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestPrizesArePaidOnceByTwoServersThoughTheFirstPayerCrashes(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	game := func(room *gameserver.Room) {
		_ = room.DeclareBoard(gameserver.Board{Name: "cup", Resets: gameserver.ResetsSeason, SeasonDays: 3650, Starts: time.Now().Truncate(time.Hour * 1e4)})
		gameserver.Listen(room, "score", func(p *gameserver.Player, score int64) error {
			p.SubmitScore("cup", score)
			return nil
		})
		room.OnPeriodEnd("cup", 10, func(ended gameserver.Standings) error {
			err := room.Records().Deliver(gameserver.Recipient{Character: ended.Rows[0].Character}, map[string]int{"gold": 100})
			if calls.Add(1) == 1 {
				panic("the first payer crashes")
			}
			return err
		})
	}
	at := testkit.Database{URL: testkit.Postgres(t)}
	s := stack.Split(t, stack.Options{Game: game, Database: at})
	s.AddGameServer("--authserver", s.AddAuthserver().URL)
	db := dbtest.Open(t, database.Location(at))
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	count := func(query string) int {
		found, err := database.Column[int](db.QueryRow(ctx, query))
		testkit.Must(t, err)
		return found
	}
	openRoom := func() (*client.Player, error) {
		gateway := &client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
		player, err := gateway.Join(ctx, service.JoinRequest{Level: "lobby", Create: true}, client.Options{})
		if err == nil {
			t.Cleanup(player.Close)
		}
		return player, err
	}
	winner, err := openRoom()
	testkit.Must(t, err)
	testkit.Must(t, winner.Request(ctx, "score", 5, nil))
	testkit.Eventually(t, "the score", func() bool { return count(`SELECT count(*) FROM scores`) == 1 })

	// The period ended in an outage. Each new room is offered it, as if the last offer had run out and its mark had not come.
	for offer := range 6 {
		_, err := db.Exec(ctx, `UPDATE board_periods SET starts_at = 1, ends_at = 2, due_at = 1, handled = FALSE`)
		testkit.Must(t, err)
		_, _ = openRoom() // The first may crash before its player is in.
		testkit.Eventually(t, "the period's end", func() bool {
			return offer == 0 && calls.Load() == 1 || count(`SELECT count(*) FROM board_periods WHERE handled`) == 1
		})
	}
	testkit.Eventually(t, "an empty outbox", func() bool { return count(`SELECT count(*) FROM outbox`) == 0 })
	servers, prizes := count(`SELECT count(DISTINCT server_id) FROM rooms`), count(`SELECT count(*) FROM deliveries`)
	if servers != 2 || prizes != 1 || calls.Load() != 2 {
		t.Errorf("%d servers paid %d prizes in %d calls", servers, prizes, calls.Load())
	}
}
