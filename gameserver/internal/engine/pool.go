// Package engine runs a headless Godot for each scripted room, and hands the room a connection to it.
//
//	pool := engine.New(engine.Config{Godot: "godot", Game: "."})
//	defer pool.Close()
//	process, err := pool.Start(ctx, engine.Room{ID: "r1", Level: "town", Scene: "res://town.tscn"})
//	defer process.Close()
//
// docs/internals/godot-processes.md describes a process's life.
package engine

import (
	"cmp"
	"context"
	"log/slog"
	"sync"

	"github.com/tickhall/tickhall/internal/godot"
)

// Config sets up a [Pool].
type Config struct {
	// Godot is the engine's path, or its name on the PATH.
	Godot string
	// Game is the folder of a Godot project, or a pack.
	Game   string
	Logger *slog.Logger
}

// Room says what a process is for.
type Room struct {
	ID, Level string
	// Scene is the level's res:// path.
	Scene string
}

// Pool starts the processes of one game. It runs none until it is asked for one.
type Pool struct {
	config  Config
	life    context.Context
	stop    context.CancelCauseFunc
	running sync.WaitGroup
}

// New returns a pool, which must be closed.
func New(config Config) *Pool {
	config.Godot = cmp.Or(config.Godot, "godot")
	config.Logger = cmp.Or(config.Logger, slog.Default())
	p := &Pool{config: config}
	p.life, p.stop = context.WithCancelCause(context.Background())
	return p
}

// Close kills every process, and waits until they are gone.
func (p *Pool) Close() {
	p.stop(errClosed)
	p.running.Wait()
}

// Start returns a process that has loaded the room's scene, and is starting its runtime.
// ctx bounds only the wait. The caller must close the process.
func (p *Pool) Start(ctx context.Context, room Room) (*Process, error) {
	game, err := findGame(p.config.Game)
	if err != nil {
		return nil, err
	}
	executable, err := godot.Find(ctx, p.config.Godot, godot.OldestForRooms)
	if err != nil {
		return nil, err
	}
	process, err := launch(p.life, executable, game)
	if err != nil {
		return nil, err
	}
	p.running.Go(func() { <-process.ended })
	if err := process.load(ctx, room.Scene); err != nil {
		process.Close()
		return nil, err
	}
	process.reports.sendTo(p.config.Logger.With("room", room.ID, "level_name", room.Level))
	_ = newMessage("run", 0, room.Scene).writeTo(process.control) // If Godot has ended, its link says so.
	return process, nil
}
