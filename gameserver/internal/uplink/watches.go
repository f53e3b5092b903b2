package uplink

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// showTimeout keeps a stuck room or a slow network from holding up the other watches for long.
const showTimeout = 3 * time.Second

// answerWatches shows each watched room until its watch ends. It is idle while nobody looks.
func (u *Uplink) answerWatches() {
	var (
		watches []service.Watch
		again   <-chan time.Time
	)
	for {
		select {
		case <-u.life.Done():
			return
		case watches = <-u.watches:
		case <-again:
		}
		for _, watch := range watches {
			u.show(watch)
		}
		if again = nil; len(watches) > 0 {
			again = time.After(service.WatchInterval)
		}
	}
}

func (u *Uplink) show(watch service.Watch) {
	ctx, cancel := context.WithTimeout(u.life, showTimeout)
	defer cancel()
	report, found := u.config.Look(ctx, watch)
	if !found {
		return
	}
	report.Server, report.Room = u.ID(), watch.Room
	if _, err := service.ReportWatch.Do(ctx, u.config.Client, report); err != nil {
		u.config.Logger.Debug("could not show a room to the console", "room", watch.Room, "error", err)
	}
}

// setWatches replaces what answerWatches works on. Only followOrders calls it.
func (u *Uplink) setWatches(watches []service.Watch) {
	select {
	case <-u.watches:
	default:
	}
	u.watches <- watches
}
