package gameserver

import (
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// periodEndRetry is the wait after a failure.
const periodEndRetry = 30 * time.Second

// periodWatch hands the ends of one board's periods to a hook.
type periodWatch struct {
	room    *Room
	request service.PeriodEndRequest
	hook    func(Standings) error
}

// OnPeriodEnd has hook pay a board's prizes. It gets the first ranks rows, at most 10,000, of each period in which
// someone scored, oldest first. That happens about half a minute after the period's end or, if no room
// with a hook was open then, after one opens.
//
// Of all rooms on all servers, exactly one handles each period: what the hook delivers, submits and does to saves is stored
// in one transaction with the mark that it ran. If that is lost in a crash, the hook runs again. It does so too if it returns an
// error, which drops its deliveries and scores but undoes no change to a player. Give a board the same hook in every room that has one.
func (r *Room) OnPeriodEnd(board string, ranks int, hook func(Standings) error) {
	mustBeName(board)
	if ranks < 1 || ranks > service.MaxPrizeRanks {
		panic(fmt.Sprintf("gameserver: OnPeriodEnd takes 1 to %d ranks, not %d", service.MaxPrizeRanks, ranks))
	}
	watch := periodWatch{room: r, request: service.PeriodEndRequest{Board: board, Ranks: int64(ranks)}, hook: hook}
	r.After(0, watch.look)
}

func (w periodWatch) look() {
	ask(w.room, service.NextPeriodEnd, w.request, func(end service.PeriodEnd, err error) {
		switch {
		case err != nil:
			w.room.After(periodEndRetry, w.look)
		case end.ID == 0:
			w.room.After(end.Wait, w.look)
		case !w.room.closed:
			w.handle(end)
		}
	})
}

// handle holds the lease of a record that has the last turn to be handled, so a room whose offer ran out does nothing.
func (w periodWatch) handle(end service.PeriodEnd) {
	r, board := w.room, w.request.Board
	r.Records().enqueue([]string{"@boards/" + board}, func(records []*Record) error {
		var last struct{ Turn int64 }
		if err := records[0].Decode(&last); err != nil || last.Turn >= end.Turn {
			return err
		}
		unpublish := r.markOutbox()
		if err := w.hook(standingsOf(end.Standings)); err != nil {
			unpublish()
			return err
		}
		last.Turn = end.Turn
		return records[0].Set(last)
	}, func(err error) {
		if err != nil {
			r.Log().Error("the end of a board's period was not handled; it will be tried again", "board", board, "period", end.Standings.Number, "error", err)
			r.After(periodEndRetry, w.look)
			return
		}
		publish(r, service.BoardChanges, service.BoardChange{Handled: end.ID})
		r.After(0, w.look)
	})
}
