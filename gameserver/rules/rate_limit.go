package rules

import (
	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/gameserver"
)

// rateLimit is a rate limit on the room's clock. It starts full.
type rateLimit struct{ limiter *rate.Limiter }

func (l *rateLimit) spend(room *gameserver.Room, cost int, perSecond float64, burst int) bool {
	if l.limiter == nil {
		l.limiter = rate.NewLimiter(rate.Limit(perSecond), burst)
	}
	return l.limiter.AllowN(room.Now(), cost)
}
