package engine

import (
	"context"
	"fmt"
	"sync"
)

// Level is what a scripted level's file says of its scene.
type Level struct{ Name, Scene, Fingerprint string }

// checks remembers which levels fit a pack.
type checks struct {
	mu       sync.Mutex
	verdicts map[Level]error
}

func (c *checks) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.verdicts)
}

// HasPack reports whether the game is a pack, as on a public server, and not a project under development.
func (p *Pool) HasPack() bool { return hasPackName(p.config.Game) }

// CheckPack returns why one of the levels cannot be played from the pack. It is nil for a project.
func (p *Pool) CheckPack(ctx context.Context, levels ...Level) error {
	if !p.HasPack() {
		return nil
	}
	p.checks.mu.Lock()
	defer p.checks.mu.Unlock()
	var trial *launching
	for _, level := range levels {
		verdict, known := p.checks.verdicts[level]
		if !known {
			if trial == nil {
				trial = p.launchApart()
				defer trial.cancel()
			}
			process, err := trial.await(ctx)
			if err != nil {
				return err
			}
			// A process that was killed says nothing of the level.
			if verdict = process.try(ctx, level); process.life.Err() == nil {
				p.checks.verdicts[level] = verdict
			}
		}
		if verdict != nil {
			return verdict
		}
	}
	return nil
}

// Try loads a level's scene and further resources in a process of their own, and returns why a room would not start.
func (p *Pool) Try(ctx context.Context, level Level, resources ...string) error {
	trial := p.launchApart()
	defer trial.cancel()
	process, err := trial.await(ctx)
	if err != nil {
		return err
	}
	for _, resource := range resources {
		if err := process.load(ctx, resource); err != nil {
			return err
		}
	}
	return process.try(ctx, level)
}

// try makes the scene's nodes, which runs their scripts' _init. So the process is of no use for a room afterwards.
// A project's scene may differ from its level's file for a moment, and the game warns if that lasts.
func (p *Process) try(ctx context.Context, level Level) error {
	if err := p.load(ctx, level.Scene); err != nil || !p.game.isPack || level.Fingerprint == "" {
		return err
	}
	fingerprint, err := order[string](ctx, p, "fingerprint", level.Scene)
	if err == nil && fingerprint != level.Fingerprint {
		err = fmt.Errorf("%s does not match the level %q, which was exported from another version of %s; %s",
			p.game, level.Name, level.Scene, p.game.levelFix())
	}
	return err
}
