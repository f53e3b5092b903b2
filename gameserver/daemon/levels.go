package daemon

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// levelCheck is the time between two looks for levels that changed.
const levelCheck = 500 * time.Millisecond

// arenas prepares each version of a level once, for all its rooms to share.
type arenas struct {
	log     *slog.Logger
	mu      sync.Mutex
	byLevel map[*level.Level]preparing
}

type preparing func() (*motion.Arena, error)

func (a *arenas) of(played *level.Level) (*motion.Arena, error) {
	a.mu.Lock()
	prepared := a.byLevel[played]
	if prepared == nil {
		prepared = sync.OnceValues(func() (*motion.Arena, error) {
			arena, err := motion.NewArena(played)
			if err != nil {
				a.log.Error("a level cannot be played", "level_name", played.Name, "error", err)
			}
			return arena, err
		})
		a.byLevel[played] = prepared
	}
	a.mu.Unlock()
	return prepared()
}

// keepOnly prepares the current levels, so that no player waits for that, and forgets the rest.
func (a *arenas) keepOnly(current []*level.Level) {
	for _, played := range current {
		_, _ = a.of(played) // of logs a failure.
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.byLevel, func(played *level.Level, _ preparing) bool { return !slices.Contains(current, played) })
}

// followLevels starts the rooms of a changed level afresh. A room whose file is gone plays on.
func (s *Server) followLevels(ctx context.Context) {
	ticker := time.NewTicker(levelCheck)
	defer ticker.Stop()
	for {
		s.arenas.keepOnly(s.config.Levels.All())
		for _, room := range s.runningRooms() {
			played := room.arena.Level
			if newest, known := s.config.Levels.Get(played.Name); known && newest != played {
				room.Drain(fault.LevelChanged.New("the level %q was changed; join again to play the new one", played.Name))
			}
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// serveGeometry serves the levels of running rooms, which is all that a WELCOME can name.
func (s *Server) serveGeometry(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	wanted := r.PathValue("hash")
	for _, room := range s.runningRooms() {
		if room.arena.Hash == wanted {
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
			w.Header().Set("ETag", strconv.Quote(wanted))
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(room.arena.Packed))
			return
		}
	}
	session.WriteFault(w, fault.UnknownLevel.New("no room here has that geometry; join again, and use the hash in the WELCOME"))
}
