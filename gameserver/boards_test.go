package gameserver_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/testkit"
)

func rowsText(standings gameserver.Standings) string {
	var parts []string
	for _, row := range standings.Rows {
		parts = append(parts, fmt.Sprintf("%d.%s=%d", row.Rank, row.Name, row.Score))
	}
	return strings.Join(parts, " ")
}

// wantRows returns a done function that the test must call with these rows, or with an error of this code.
func wantRows(t *testing.T, want string) func(gameserver.Standings, error) {
	t.Helper()
	got := "no answer"
	t.Cleanup(func() {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
	return func(standings gameserver.Standings, err error) {
		got = rowsText(standings)
		if refusal, failed := errors.AsType[*gameserver.Error](err); failed {
			got = refusal.Code
		}
	}
}

func TestRulesReadTheScoresThatTheySubmitted(t *testing.T) {
	room := gametest.New(t, func(room *gameserver.Room) {
		testkit.Must(t, room.DeclareBoard(gameserver.Board{Name: "laps", Keep: gameserver.KeepLowest, Resets: gameserver.ResetsWeekly}))
	})
	ada, bo, cy := room.Join("ada"), room.Join("bo"), room.Join("cy")
	for _, board := range []string{"laps", "kills"} {
		bo.Player.SubmitScore(board, 5)
		ada.Player.SubmitScore(board, 5)
		cy.Player.SubmitScore(board, 9)
		cy.Player.SubmitScore(board, 1)
	}
	laps := room.Leaderboard("laps", 0)
	laps.Top(10, 0, wantRows(t, "1.cy=1 2.bo=5 3.ada=5"))
	laps.Top(1, 1, wantRows(t, "2.bo=5"))
	laps.Around("ADA", 1, wantRows(t, "2.bo=5 3.ada=5"))
	laps.Players([]string{"ada", "cy", "di"}, wantRows(t, "1.cy=1 3.ada=5"))
	laps.Top(101, 0, wantRows(t, "bad_request"))
	laps.Around("", 1, wantRows(t, "bad_request"))
	var nextReset time.Time
	laps.Top(0, 0, func(standings gameserver.Standings, _ error) { nextReset = standings.EndsAt })
	room.Tick(5)
	if monday := time.Date(2030, time.January, 7, 0, 0, 0, 0, time.UTC); !nextReset.Equal(monday) {
		t.Errorf("the next reset is at %v, want %v", nextReset, monday)
	}
	cy.Leave()
	cy.Player.SubmitScore("kills", 99)
	room.Leaderboard("kills", 0).Top(10, 0, wantRows(t, "1.cy=9 2.bo=5 3.ada=5"))
	room.Tick(5)
}

func TestABadBoardIsRefused(t *testing.T) {
	room := gametest.New(t, func(*gameserver.Room) {})
	for cause, board := range map[string]gameserver.Board{
		"cannot be a name": {}, "cannot keep": {Name: "b", Keep: "best"}, "cannot reset": {Name: "b", Resets: "hourly"},
		"1 to 3650 days": {Name: "b", Resets: gameserver.ResetsSeason}, "from 1970": {Name: "b", Starts: time.Unix(-1e9, 0)},
	} {
		if err := room.DeclareBoard(board); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gave %v, want %q", board, err, cause)
		}
	}
}

func TestAStatFeedsBoards(t *testing.T) {
	var stats *rules.Stats
	room := gametest.New(t, func(room *gameserver.Room) {
		stats = rules.AddStats(room)
		stats.Starting["gold"] = 100
		for _, keep := range []gameserver.Keep{gameserver.KeepSum, gameserver.KeepHighest, gameserver.KeepLatest} {
			testkit.Must(t, room.DeclareBoard(gameserver.Board{Name: string(keep), Keep: keep, Stat: "gold"}))
		}
		room.OnLeave(func(p *gameserver.Player) { stats.Add(p, "gold", 1) })
	})
	ada := room.Join("ada")
	room.Join("bo")
	for _, amount := range []int64{30, -50, 5} {
		stats.Add(ada.Player, "gold", amount)
		room.Tick(1)
	}
	undo := rules.Checkpoint(stats, ada.Player.Entity)
	stats.Add(ada.Player, "gold", 1000)
	undo()
	ada.Leave()
	room.Join("ada")
	for board, want := range map[string]string{"sum": "1.ada=36", "highest": "1.ada=130 2.bo=100", "latest": "1.bo=100 2.ada=86"} {
		room.Leaderboard(board, 0).Top(10, 0, wantRows(t, want))
	}
	room.Tick(5)
}

func TestOneRoomHandlesAPeriodsEndAndAFailureIsTriedAgain(t *testing.T) {
	var handled []string
	failures := 0
	game := func(room *gameserver.Room) {
		testkit.Must(t, room.DeclareBoard(gameserver.Board{Name: "cup", Resets: gameserver.ResetsDaily}))
		room.OnPeriodEnd("cup", 1, func(ended gameserver.Standings) error {
			err := room.Records().Add("prizes", 1)
			if failures > 0 {
				failures--
				return errors.New("not now")
			}
			handled = append(handled, rowsText(ended))
			return err
		})
	}
	first := gametest.New(t, game)
	ada, bo := first.Join("ada"), first.Join("bo")
	ada.Player.SubmitScore("cup", 1)
	bo.Player.SubmitScore("cup", 2)
	failures = 1
	first.EndPeriod("cup")
	if len(handled) > 0 || failures > 0 {
		t.Fatalf("handled %v, with %d failures to come", handled, failures)
	}
	// Both new rooms are offered the period, and one gets to it only after the other has stored all.
	second, late := gametest.New(t, game, gametest.WithSavesOf(first)), gametest.New(t, game, gametest.WithSavesOf(first))
	late.Tick(2)
	second.Wait(time.Second)
	late.Wait(time.Second)
	ada.Player.SubmitScore("cup", 3)
	first.EndPeriod("cup")
	first.Wait(30 * time.Second)
	var prizes int64
	first.Records().Count("prizes", func(count int64, _ error) { prizes = count })
	first.Leaderboard("cup", 2).Top(10, 0, wantRows(t, "1.bo=2 2.ada=1"))
	first.Tick(5)
	if want := []string{"1.bo=2", "1.ada=3"}; !slices.Equal(handled, want) || prizes != 2 {
		t.Errorf("handled %q with %d prizes, want %q", handled, prizes, want)
	}
}
