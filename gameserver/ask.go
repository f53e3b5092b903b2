package gameserver

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// askTimeout is under the time for which a client awaits the request that led to the question.
	askTimeout = 10 * time.Second
	// maxAsking is how many of a room's questions may be unanswered, and asksAtOnce how many are on their way.
	maxAsking, asksAtOnce = 1024, 8
)

// asking is the state of a room's questions to the authserver.
type asking struct {
	unanswered int
	turns      chan struct{}
	// written counts the room's changes to records and the outbox, and stored those that are known to be in the database.
	written, stored int64
}

// ask makes a call that is safe to repeat, and runs done in a later tick. Its error is an [*Error].
// It waits until the room's own changes are stored, so that rules read what they wrote.
func ask[In, Out any](r *Room, call service.Call[In, Out], in In, done func(Out, error)) {
	a := &r.asking
	var none Out
	if a.unanswered >= maxAsking {
		r.soon(func() {
			done(none, refuse(fault.RateLimited, "%d reads of this room wait for the database; await one before you make the next", maxAsking))
		})
		return
	}
	if a.unanswered++; a.turns == nil {
		a.turns = make(chan struct{}, asksAtOnce)
	}
	answer := func(out Out, err error) {
		a.unanswered--
		done(out, errorOf(err))
	}
	r.onceWritten(func() { answer(none, unanswered()) }, func(left time.Duration) {
		Go(r, func(ctx context.Context) (Out, error) {
			ctx, cancel := context.WithTimeout(ctx, left)
			defer cancel()
			select {
			case a.turns <- struct{}{}:
				defer func() { <-a.turns }()
				return call.Repeat(ctx, r.setup.Authserver, in)
			case <-ctx.Done():
				return none, unanswered()
			}
		}, answer)
	})
}

// onceWritten calls start with what is left of askTimeout, or else late.
func (r *Room) onceWritten(late func(), start func(left time.Duration)) {
	a := &r.asking
	if a.stored == a.written {
		start(askTimeout)
		return
	}
	written, deadline, isLate := a.written, r.Now().Add(askTimeout), false
	timeout := r.After(askTimeout, func() {
		isLate = true
		late()
	})
	r.Save(func() {
		a.stored = max(a.stored, written)
		if timeout.Stop(); !isLate {
			start(deadline.Sub(r.Now()))
		}
	})
}

func unanswered() error {
	return fault.Unavailable.New("the server's database did not answer in time; try again shortly")
}

// soon makes a call at the start of the next tick, also in a room that is closing.
func (r *Room) soon(call func()) { r.startPending()(call) }

// errorOf turns a fault into the error that rules get.
func errorOf(err error) error {
	if err == nil {
		return nil
	}
	why := fault.From(err)
	return Fail(why.Code, why.Message)
}
