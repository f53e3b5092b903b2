package daemon

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/inspect"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// afterTick returns what a room calls after each tick.
func (s *Server) afterTick(room *inspect.Ticks) func(time.Duration) {
	return func(took time.Duration) {
		s.hub.Flush()
		now := time.Now()
		s.tickSeconds.Observe(took.Seconds())
		s.ticks.Add(now, took)
		room.Add(now, took)
	}
}

// look answers the admin console's watch of a room, or of the whole server.
func (s *Server) look(ctx context.Context, watch service.Watch) (report service.WatchReport, found bool) {
	if watch.Room == "" {
		report.LiveMap.Ticks = s.ticks.Recent(time.Now())
		return report, true
	}
	s.mu.Lock()
	room := s.rooms[watch.Room]
	s.mu.Unlock()
	if room == nil {
		return report, false
	}
	seen := make(chan []seat.EntityInfo, 1)
	room.Inspect(func(entities []seat.EntityInfo) { seen <- entities })
	played := room.arena.Level
	select {
	case entities := <-seen:
		report.LiveMap = inspect.Of(played, entities)
	case <-ctx.Done():
		return report, false
	}
	report.LiveMap.Ticks = room.ticks.Recent(time.Now())
	if id := played.Name + "@" + room.arena.Hash; id != watch.OutlineID {
		report.Outline, report.OutlineID = inspect.Outline(played), id
	}
	return report, true
}
