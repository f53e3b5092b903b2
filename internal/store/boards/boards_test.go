package boards_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestBoards(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		newWorld(t, db, 4)
		for name, test := range map[string]func(*world){
			"each way to keep": eachWayToKeep, "ties": ties, "extremes": extremes, "periods": periods,
			"a new declaration": newDeclaration, "bad queries": badQueries, "ends": ends,
		} {
			t.Run(name, func(t *testing.T) { test(&world{TB: t, db: db, now: monday}) })
		}
	})
}

func second(n int) time.Time { return monday.Add(time.Duration(n) * time.Second) }

func eachWayToKeep(w *world) {
	for keep, want := range map[string]string{
		"highest": "1.p1=9 2.p2=5", "lowest": "1.p1=2 2.p2=5", "sum": "1.p1=21 2.p2=5", "latest": "1.p2=5 2.p1=4", "undeclared": "1.p1=9 2.p2=5",
	} {
		if keep != "undeclared" {
			w.fold(declared(keep, keep, 0))
		}
		w.fold(scored(keep, 1, 6, second(1)), scored(keep, 1, 9, second(2)), scored(keep, 2, 5, second(2)), scored(keep, 99, 1, second(2)))
		w.fold(scored(keep, 1, 4, second(4)))
		w.fold(scored(keep, 1, 2, second(3))) // A slower room's.
		w.wantTop(keep, 0, want)
		w.wantTop(keep, 1, "")
	}
}

func ties(w *world) {
	w.fold(scored("ties", 3, 7, second(2)), scored("ties", 2, 7, second(2)))
	w.fold(scored("ties", 4, 7, second(1)), scored("ties", 1, 7, second(3)), scored("ties", 3, 7, second(4)))
	w.wantTop("ties", 0, "1.p4=7 2.p3=7 3.p2=7 4.p1=7")
}

func extremes(w *world) {
	w.fold(declared("far", "sum", 0), scored("far", 1, math.MaxInt64-1, monday), scored("far", 2, math.MinInt64+1, monday), scored("far", 3, 1<<53+1, monday))
	w.fold(scored("far", 1, 5, monday), scored("far", 2, -5, monday), scored("far", 4, 0, monday))
	w.wantTop("far", 0, "1.p1=9223372036854775807 2.p3=9007199254740993 3.p4=0 4.p2=-9223372036854775808")
}

func periods(w *world) {
	w.fold(declared("days", "sum", day), scored("days", 1, 1, monday.Add(-time.Microsecond)), scored("days", 1, 2, monday), scored("days", 2, 4, monday.Add(day)))
	w.now = monday.Add(day + time.Hour)
	w.wantTop("days", 0, "1.p2=4")
	w.wantTop("days", 1, "1.p1=2")
	w.wantTop("days", 2, "1.p1=1")
	want := service.Period{Number: 2, StartsAt: monday.Add(day).Unix(), EndsAt: monday.Add(2 * day).Unix()}
	if got := w.read(service.BoardQuery{Board: "days"}); got.Period != want || got.EndsIn != 23*3600 {
		w.Errorf("got %+v, want %+v, which ends in 23 hours", got, want)
	}
}

func newDeclaration(w *world) {
	w.fold(scored("laps", 1, 5, monday), declared("laps", "sum", 0), scored("laps", 1, 5, monday))
	w.wantTop("laps", 0, "1.p1=10")
	w.fold(declared("laps", "lowest", 0), scored("laps", 2, 3, monday))
	w.wantTop("laps", 0, "1.p2=3")
	w.fold(declared("laps", "highest", 0))
	w.wantTop("laps", 0, "1.p1=10")
}

func badQueries(w *world) {
	w.fold(scored("b", 1, 1, monday))
	for _, query := range []service.BoardQuery{
		{}, {Board: "a\x00"}, {Board: "\xff"}, {Board: strings.Repeat("b", 65)}, {Board: "b", Count: 101}, {Board: "b", Count: -1}, {Board: "b", Skip: -1},
		{Board: "b", Around: "p1", Count: 51}, {Board: "b", Names: make([]string, 101)}, {Board: "b", PeriodsAgo: -1}, {Board: "b", PeriodsAgo: math.MaxInt64},
	} {
		if _, err := boards.Read(w.Context(), w.db, query, w.now); !fault.BadRequest.Is(err) {
			w.Errorf("%+v gave %v", query, err)
		}
	}
	for _, query := range []service.BoardQuery{
		{Board: "b", Count: 1, Skip: math.MaxInt64}, {Board: "b", Around: "p\x00"}, {Board: "b", Names: []string{"%", "\xff", "", "p2"}}, {Board: "none", Count: 1},
	} {
		if rows := w.read(query).Rows; rows == nil || len(rows) > 0 {
			w.Errorf("%+v gave %#v", query, rows)
		}
	}
}

func ends(w *world) {
	next := func(after time.Duration) service.PeriodEnd {
		w.Helper()
		w.now = w.now.Add(after)
		end, err := boards.NextEnd(w.Context(), w.db, service.PeriodEndRequest{Board: "cup", Ranks: 2}, w.now)
		testkit.Must(w, err)
		return end
	}
	wantWait := func(after, wait time.Duration) {
		w.Helper()
		if end := next(after); end.ID != 0 || end.Wait != wait {
			w.Errorf("got %+v, want a wait of %v", end, wait)
		}
	}
	wantEnd := func(after time.Duration, turn int64, rows string) service.PeriodEnd {
		w.Helper()
		end := next(after)
		if end.Turn != turn || text(end.Standings.Rows) != rows {
			w.Errorf("got %+v, want turn %d with %s", end, turn, rows)
		}
		return end
	}
	w.fold(declared("cup", "highest", day), scored("cup", 1, 1, monday), scored("cup", 2, 2, monday), scored("cup", 1, 7, monday.Add(day)))
	wantWait(day-time.Minute, 63*time.Second)
	// An outage of two days, which held up a score.
	wantWait(2*day, 30*time.Second)
	w.fold(scored("cup", 3, 3, monday))
	wantEnd(30*time.Second, 1, "1.p3=3 2.p2=2")
	wantWait(time.Second, 29*time.Second)
	// That room died. A score that comes now is too late, and counts in the next period.
	w.fold(scored("cup", 4, 9, monday))
	w.fold(service.BoardChange{Handled: wantEnd(29*time.Second, 1, "1.p3=3 2.p2=2").ID})
	w.fold(service.BoardChange{Handled: wantEnd(0, 2, "1.p4=9 2.p1=7").ID})
	wantWait(time.Hour, 10*time.Minute)
}
