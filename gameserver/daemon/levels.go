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

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// levelCheck is the time between two looks for levels that changed.
const levelCheck = 500 * time.Millisecond

// preparedLevel is what all the rooms of one version of a level share.
type preparedLevel struct {
	arena       *motion.Arena
	newGameRoom func(seat.Setup) seat.GameRoom
}

// preparedLevels prepares each version of a level once.
type preparedLevels struct {
	game    func(*gameserver.Room)
	log     *slog.Logger
	mu      sync.Mutex
	byLevel map[*level.Level]preparing
}

type preparing func() (*preparedLevel, error)

func (p *preparedLevels) of(played *level.Level) (*preparedLevel, error) {
	p.mu.Lock()
	prepared := p.byLevel[played]
	if prepared == nil {
		prepared = sync.OnceValues(func() (*preparedLevel, error) {
			arena, err := motion.NewArena(played)
			if err != nil {
				p.log.Error("a level cannot be played", "level_name", played.Name, "error", err)
				return nil, err
			}
			return &preparedLevel{arena, gameserver.NewRoomFactory(p.game, arena)}, nil
		})
		p.byLevel[played] = prepared
	}
	p.mu.Unlock()
	return prepared()
}

// keepOnly prepares the current levels, so that no player waits for that, and forgets the rest.
func (p *preparedLevels) keepOnly(current []*level.Level) {
	for _, played := range current {
		_, _ = p.of(played) // of logs a failure.
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.byLevel, func(played *level.Level, _ preparing) bool { return !slices.Contains(current, played) })
}

// followLevels starts the rooms of a changed level afresh. A room whose file is gone plays on.
func (s *Server) followLevels(ctx context.Context) {
	ticker := time.NewTicker(levelCheck)
	defer ticker.Stop()
	trials := map[*level.Level]bool{}
	for {
		maps.DeleteFunc(trials, func(tried *level.Level, _ bool) bool { return !slices.Contains(s.config.Levels.All(), tried) })
		s.prepared.keepOnly(s.config.Levels.All())
		for _, room := range s.runningRooms() {
			played := room.arena.Level
			if newest, known := s.config.Levels.Get(played.Name); known && newest != played && s.wouldStart(ctx, newest, trials) {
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
	fault.UnknownLevel.New("no room here has that geometry; join again, and use the hash in the WELCOME").Write(w)
}
