package gametest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// periodEndPoll is how often a room under test asks for the end of a period.
const periodEndPoll = time.Second

// boardStore keeps leaderboards in memory. internal/store/boards is the original.
type boardStore struct {
	byName map[string]*board
	// now is the clock of the room that ticked last, in µs.
	now atomic.Int64
	// offered holds each period that a room was given to handle, at its id less one.
	offered []*period
}

type board struct {
	service.Board
	// cutShort counts the calls of EndPeriod.
	cutShort int64
	periods  map[int64]*period
}

type period struct {
	service.Period
	// scores are in the order of their ranks.
	scores  []score
	id      int64
	handled bool
}

type score struct {
	service.Kept
	character int64
}

// EndPeriod ends a leaderboard's present period now, and runs the room until a hook of
// [gameserver.Room.OnPeriodEnd] has had time to handle it. It fails the test for a board that never resets.
func (r *Room) EndPeriod(name string) {
	r.t.Helper()
	r.Save(nil)
	r.Tick(1)
	r.store.mutex.Lock()
	b := r.store.boards.named(name)
	b.cutShort++
	resets := b.Every != 0
	r.store.mutex.Unlock()
	if !resets {
		r.t.Fatalf("the board %q never resets; declare it with Resets", name)
	}
	r.Wait(2 * periodEndPoll)
}

func addBoards(s *store) {
	boards := &s.boards
	boards.byName = map[string]*board{}
	fold(s, service.BoardChanges, func(change service.BoardChange) {
		switch {
		case change.Declare != nil:
			boards.named(change.Declare.Name).Board = *change.Declare
		case change.Score != nil:
			boards.named(change.Score.Board).submit(*change.Score)
		default:
			boards.offered[change.Handled-1].handled = true
		}
	})
	service.ReadBoard.Handle(s.mux, func(_ context.Context, query service.BoardQuery) (service.Standings, error) {
		b := boards.named(query.Board)
		return s.standings(b, b.periodAt(boards.now.Load(), query.PeriodsAgo), query), nil
	})
	service.NextPeriodEnd.Handle(s.mux, func(_ context.Context, request service.PeriodEndRequest) (service.PeriodEnd, error) {
		b := boards.named(request.Board)
		present := b.periodAt(boards.now.Load(), 0)
		oldest := present
		for _, p := range b.periods {
			if !p.handled && len(p.scores) > 0 && p.Number < oldest.Number {
				oldest = p
			}
		}
		if oldest == present {
			return service.PeriodEnd{Wait: periodEndPoll}, nil
		}
		if oldest.id == 0 {
			boards.offered = append(boards.offered, oldest)
			oldest.id = int64(len(boards.offered))
		}
		return service.PeriodEnd{ID: oldest.id, Turn: oldest.id, Standings: s.standings(b, oldest, service.BoardQuery{Count: request.Ranks})}, nil
	})
}

func (s *boardStore) named(name string) *board {
	if s.byName[name] == nil {
		s.byName[name] = &board{Board: service.Undeclared(name), periods: map[int64]*period{}}
	}
	return s.byName[name]
}

func (b *board) periodAt(micros, ago int64) *period {
	found := b.PeriodAt(time.UnixMicro(micros), ago-b.cutShort)
	if b.periods[found.Number] == nil {
		b.periods[found.Number] = &period{Period: found}
	}
	return b.periods[found.Number]
}

func (b *board) submit(submitted service.Score) {
	p := b.periodAt(submitted.At, 0)
	kept := service.Kept{Score: submitted.Score, ReachedAt: submitted.At, SubmittedAt: submitted.At}
	if i := slices.IndexFunc(p.scores, func(s score) bool { return s.character == submitted.Character }); i >= 0 {
		old := p.scores[i].Kept
		if kept = b.Merge(old, submitted); kept.Score == old.Score && kept.ReachedAt == old.ReachedAt {
			p.scores[i].Kept = kept
			return
		}
		p.scores = slices.Delete(p.scores, i, i+1)
	}
	p.scores = append(p.scores, score{kept, submitted.Character})
	slices.SortStableFunc(p.scores, func(x, y score) int {
		order := cmp.Compare(y.Score, x.Score)
		if b.Keep == service.KeepLowest {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(x.ReachedAt, y.ReachedAt))
	})
}

func (s *store) standings(b *board, p *period, query service.BoardQuery) service.Standings {
	standings := b.Standings(p.Period, time.UnixMicro(s.boards.now.Load()))
	standings.Size = int64(len(p.scores))
	names := map[int64]string{}
	for name, id := range s.characters {
		names[id] = name
	}
	var middle int64
	for i, kept := range p.scores {
		row := service.BoardRow{Rank: int64(i + 1), Name: names[kept.character], Character: kept.character, Score: kept.Score}
		if standings.Rows = append(standings.Rows, row); strings.EqualFold(row.Name, query.Around) {
			middle = row.Rank
		}
	}
	standings.Rows = slices.DeleteFunc(standings.Rows, func(row service.BoardRow) bool {
		switch {
		case len(query.Names) > 0:
			return !slices.ContainsFunc(query.Names, func(name string) bool { return strings.EqualFold(name, row.Name) })
		case query.Around != "":
			return middle == 0 || row.Rank < middle-query.Count || row.Rank > middle+query.Count
		}
		return row.Rank <= query.Skip || row.Rank-query.Skip > query.Count
	})
	return standings
}
