package engine

import (
	"context"
	"errors"
	"maps"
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
	// mostComplaints bounds the problems that are remembered as logged.
	mostComplaints = 100
)

// follower is the state of Follow.
type follower struct {
	*Pool
	restart func(room string)
	// applied is the project as the rooms have it, and seen as of the last look.
	applied, seen projectFiles
	tried         map[string]bool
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
		f.Complain("scripted levels cannot be played", err)
		return 0
	}
	f.keepSpare()
	f.attachEditor(ctx)
	if found.game.isPack {
		f.followPack(found.game)
		return 0
	}
	if f.applied == nil {
		f.applied = found.files
	}
	began, before := time.Now(), f.seen
	f.seen = scanProject(found.game.path)
	looking = time.Since(began)
	// A save may write several files, so it counts once the project is at rest.
	if changed := f.seen.changedSince(f.applied); len(changed) > 0 && maps.Equal(f.seen, before) {
		f.applied = f.seen
		f.apply(ctx, found.game, changed)
	}
	// One at a time, so that a save does not wait for them all.
	if next := slices.IndexFunc(levels, func(level Level) bool { return !f.tried[level.Scene] }); next >= 0 {
		f.tried[levels[next].Scene] = true
		f.Complain("a scripted level cannot be played", f.Try(ctx, levels[next]), "level_name", levels[next].Name)
	}
	return looking
}

// apply restarts the rooms that use a changed file, unless they would not start again.
func (f *follower) apply(ctx context.Context, project game, changed []string) {
	f.newEdition()
	f.installed.importIfNeeded(ctx, f.config.Logger, changed)
	f.keepSpare()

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
			f.Complain("the running rooms keep their old scripts", err, "level_name", level.Name)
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

// followPack restarts every room if the pack was replaced, since Godot reads from it as it goes.
func (f *follower) followPack(pack game) {
	info, err := os.Stat(pack.path)
	if err != nil {
		return
	}
	before := f.seen
	f.seen = projectFiles{pack.path: stampOf(info)}
	if f.applied == nil {
		f.applied = f.seen
	}
	if !maps.Equal(f.seen, before) || maps.Equal(f.seen, f.applied) {
		return
	}
	f.applied = f.seen
	f.config.Logger.Info("the pack was replaced, so its rooms restart")
	f.newEdition()
	f.checks.forget()
	for _, room := range f.runningRooms() {
		f.restart(room.ID)
	}
}

// newEdition gives up what was started on the files before.
func (p *Pool) newEdition() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.edition++
	p.dropSpare()
	clear(p.complaints)
}

// Complain logs a problem of the game's, once until a file is saved. A nil one is ignored.
func (p *Pool) Complain(what string, problem error, attributes ...any) {
	if problem == nil || errors.Is(problem, context.Canceled) || errors.Is(problem, errClosed) {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.complaints[problem.Error()] {
		if len(p.complaints) >= mostComplaints {
			clear(p.complaints)
		}
		p.complaints[problem.Error()] = true
		p.config.Logger.Error(what+": "+problem.Error(), attributes...)
	}
}
