package rules

import (
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/gameserver"
)

// perPlayer holds a rule's own state for each player, and forgets it when they leave.
type perPlayer[T any] map[*gameserver.Player]*T

func newPerPlayer[T any](room *gameserver.Room) perPlayer[T] {
	states := perPlayer[T]{}
	room.OnRemove(func(e *gameserver.Entity) { delete(states, e.Player()) })
	return states
}

func (states perPlayer[T]) of(p *gameserver.Player) *T {
	if states[p] == nil {
		states[p] = new(T)
	}
	return states[p]
}

// allowance is a rate limit on the room's clock. It starts full.
type allowance struct{ limiter *rate.Limiter }

func (a *allowance) spend(room *gameserver.Room, cost int, perSecond float64, burst int) bool {
	if a.limiter == nil {
		a.limiter = rate.NewLimiter(rate.Limit(perSecond), burst)
	}
	return a.limiter.AllowN(room.Now(), cost)
}
