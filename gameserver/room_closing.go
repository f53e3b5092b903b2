package gameserver

import "github.com/tickhall/tickhall/internal/protocol/fault"

func (r *Room) checkForEnd() {
	if len(r.players) > 0 {
		r.occupiedAt = r.Now()
	} else if r.Now().Sub(r.occupiedAt) >= r.setup.Limits.EmptyRoomTimeout && r.shutDoor() {
		r.closeFor(fault.RoomClosed.New("the room closed because it was empty; join again"))
	}
	if r.draining != nil && (!r.match || len(r.players) == 0) {
		r.closeFor(r.draining)
	}
	if r.closing == nil {
		return
	}
	if !r.closed {
		r.closed, r.closeBy, r.saveDue = true, r.Now().Add(r.setup.Limits.CloseTimeout), true
		runAll(r.hooks.closed)
	}
	// What is pending may still pay a player or tell them a result, unless nothing more can be stored.
	if !r.isWaiting() || fault.LeaseLost.Is(r.closing) {
		for _, p := range r.players {
			p.leave(r.closing)
		}
	}
}

// isWaiting reports whether a closed room has something pending, and time left for it.
func (r *Room) isWaiting() bool {
	return r.pending+len(r.whenStored) > 0 && r.Now().Before(r.closeBy)
}

func (r *Room) isOver() bool { return r.closed && len(r.players) == 0 && !r.isWaiting() }

// startPending makes a closing room wait until finish is called, once, from any goroutine.
// Finish runs its argument on the room's.
func (r *Room) startPending() (finish func(then func())) {
	r.pending++
	return func(then func()) {
		r.inbox.Post(func() {
			r.pending--
			then()
		})
	}
}
