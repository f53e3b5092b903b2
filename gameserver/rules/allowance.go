package rules

import (
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/gameserver"
)

// allowance is a rate limit on the room's clock. It starts full.
type allowance struct{ limiter *rate.Limiter }

func (a *allowance) spend(room *gameserver.Room, cost int, perSecond float64, burst int) bool {
	if a.limiter == nil {
		a.limiter = rate.NewLimiter(rate.Limit(perSecond), burst)
	}
	return a.limiter.AllowN(room.Now(), cost)
}
