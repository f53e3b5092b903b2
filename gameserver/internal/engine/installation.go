package engine

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/godot"
)

// findAgain is how long the failure to find Godot or the game stands, so that joins do not each look.
const findAgain = 2 * time.Second

// installation finds Godot and the game once, and imports a project that needs it.
type installation struct {
	mu      sync.Mutex
	found   foundGame
	err     error
	triedAt time.Time
}

type foundGame struct {
	executable string
	game       game
	// files is a project as it was before any process had read it.
	files projectFiles
}

func (i *installation) find(ctx context.Context, config Config) (foundGame, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if !i.triedAt.IsZero() && (i.err == nil || time.Since(i.triedAt) < findAgain) {
		return i.found, i.err
	}
	if i.found.game, i.err = findGame(config.Game); i.err == nil {
		i.found.executable, i.err = godot.Find(ctx, godot.ForProject(config.Godot, i.found.game.path), godot.OldestForRooms)
		if i.err != nil && !i.found.game.isPack && config.Godot == godot.UsualName {
			i.err = fmt.Errorf("%w, or just open the project in its editor", i.err)
		}
	}
	if i.err == nil && !i.found.game.isPack {
		i.found.files = scanProject(i.found.game.path)
		i.importHeld(ctx, config.Logger, slices.Collect(maps.Keys(i.found.files)))
	}
	i.triedAt = time.Now()
	return i.found, i.err
}

// importIfNeeded takes the files that may have changed. No process starts meanwhile.
func (i *installation) importIfNeeded(ctx context.Context, log *slog.Logger, resources []string) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.importHeld(ctx, log, resources)
}

func (i *installation) importHeld(ctx context.Context, log *slog.Logger, resources []string) {
	cause := i.found.game.unimported(resources)
	if cause == "" {
		return
	}
	log.Info("importing the project, which takes a moment", "because_of", cause)
	// An import that fails for one asset may still do for the rooms. If not, loading them says why.
	output, err := godot.Run(ctx, i.found.executable, "--headless", "--path", i.found.game.path, "--import")
	if err == nil {
		log.Info("imported the project")
	} else if ctx.Err() == nil {
		log.Warn("the import failed; open the project in the editor and mend what that reports", "error", err.Error()+godot.Complaints(output))
	}
}
