package engine

import (
	"context"
	"os"
	"path"
	"slices"
	"time"
)

const (
	// followInterval is the least time between two looks at a project. A large one is
	// looked at so much less often that this takes one part in followShare of the time.
	followInterval = 200 * time.Millisecond
	followShare    = 20
)

// follower is the state of Follow.
type follower struct {
	*Pool
	restart func(room string)
	// applied is the project as the rooms have it, and seen as of the last look.
	applied, seen projectFiles
	tried         map[string]bool
	lastProblem   string
}

// Follow does the pool's work between rooms, until ctx ends. While levels returns any, it keeps a spare,
// and logs why one cannot be played. It calls restart with the id of each room whose files were saved.
func (p *Pool) Follow(ctx context.Context, levels func() []Level, restart func(room string)) {
	f := &follower{Pool: p, restart: restart, tried: map[string]bool{}}
	for {
		wait := followInterval
		if scripted := levels(); len(scripted) > 0 {
			wait = max(wait, followShare*f.step(ctx, scripted))
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return
		}
	}
}

// step returns how long it took to look at the project.
func (f *follower) step(ctx context.Context, levels []Level) (looking time.Duration) {
	found, err := f.installed.find(ctx, f.config)
	if err != nil {
		f.complain(ctx, "scripted levels cannot be played", err)
		return 0
	}
	f.keepSpare()
	f.attachEditor(ctx)
	if !found.game.isPack {
		if f.applied == nil {
			f.applied = found.files
		}
		began, before := time.Now(), f.seen
		f.seen = scanProject(found.game.path)
		looking = time.Since(began)
		// A save may write several files, so it counts once the project is at rest.
		if changed := f.seen.changedSince(f.applied); len(changed) > 0 && len(f.seen.changedSince(before)) == 0 {
			f.applied, f.lastProblem = f.seen, ""
			f.apply(ctx, found.game, changed)
		}
	}
	// One at a time, so that a save does not wait for them all.
	if next := slices.IndexFunc(levels, func(level Level) bool { return !f.tried[level.Scene] }); next >= 0 && !found.game.isPack {
		f.tried[levels[next].Scene] = true
		f.complain(ctx, "a scripted level cannot be played", f.Try(ctx, levels[next]), "level_name", levels[next].Name)
	}
	return looking
}

// apply restarts the rooms that use a changed file, unless they would not start again.
func (f *follower) apply(ctx context.Context, project game, changed []string) {
	f.mu.Lock()
	f.edition++
	f.dropSpare()
	f.mu.Unlock()
	f.installed.importIfNeeded(ctx, f.config.Logger, changed)
	f.mu.Lock()
	f.dropSpare()
	f.spare = f.launch()
	f.mu.Unlock()

	stale := map[Level][]*runningRoom{}
	for _, room := range f.runningRooms() {
		for _, resource := range changed {
			if !slices.Contains(room.saved, resource) && (resource == "res://"+projectFile || room.process.hasLoaded(f.life, resource)) {
				room.saved = append(room.saved, resource)
			}
		}
		// What was saved earlier and did not parse is tried again, as its cause may lie in another file.
		if level := (Level{Name: room.Level, Scene: room.Scene}); len(room.saved) > 0 {
			stale[level] = append(stale[level], room)
		}
	}
	for level, rooms := range stale {
		if err := f.Try(ctx, level, savedScripts(project, rooms)...); err != nil {
			f.complain(ctx, "the running rooms keep their old scripts", err, "level_name", level.Name)
			continue
		}
		f.config.Logger.Info("restarting the level's rooms", "level_name", level.Name, "saved", rooms[0].saved[0])
		for _, room := range rooms {
			f.restart(room.ID)
		}
	}
}

// savedScripts includes those that a room loads only later, which loading its scene would not try.
func savedScripts(project game, rooms []*runningRoom) (scripts []string) {
	for _, room := range rooms {
		for _, resource := range room.saved {
			if _, err := os.Stat(project.file(resource)); err == nil && path.Ext(resource) == ".gd" && !slices.Contains(scripts, resource) {
				scripts = append(scripts, resource)
			}
		}
	}
	return scripts
}

// complain logs a problem, unless it is the same as the last one.
func (f *follower) complain(ctx context.Context, what string, problem error, attributes ...any) {
	if problem != nil && ctx.Err() == nil && problem.Error() != f.lastProblem {
		f.lastProblem = problem.Error()
		f.config.Logger.Error(what+": "+problem.Error(), attributes...)
	}
}
