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
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/godot"
)

// Config sets up a [Pool].
type Config struct {
	// Godot is the engine's path, or its name on the PATH.
	Godot string
	// Game is the folder of a Godot project, or a pack.
	Game string
	// Debugger, if set, is the address of a Godot editor's debugger.
	Debugger string
	// MaxProcesses is the count of rooms from which no spare is kept. Zero means no limit.
	MaxProcesses int
	Logger       *slog.Logger
}

// Room says what a process is for.
type Room struct {
	ID, Level string
	// Scene and Fingerprint are those of the level's file.
	Scene, Fingerprint string
}

// Pool starts the processes of one game. It runs none until a level needs one.
type Pool struct {
	config    Config
	life      context.Context
	stop      context.CancelCauseFunc
	working   sync.WaitGroup
	installed installation
	checks    checks

	attaching  sync.Mutex
	turnedAway time.Time

	mu    sync.Mutex
	spare *launching
	// rooms has the newest first.
	rooms []*runningRoom
	// edition counts the changes to a project's files.
	edition int
	// complaints holds the problems that were logged in this edition.
	complaints map[string]bool
}

type runningRoom struct {
	Room
	process *Process
	// saved holds the changed files that the process uses. Only Follow touches it.
	saved []string
}

// launching is a process that is starting, or has.
type launching struct {
	cancel  context.CancelFunc
	ready   chan struct{}
	process *Process
	err     error
}

// New returns a pool, which must be closed.
func New(config Config) *Pool {
	config.Godot = cmp.Or(config.Godot, godot.UsualName)
	config.MaxProcesses = cmp.Or(config.MaxProcesses, math.MaxInt)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	p := &Pool{config: config, complaints: map[string]bool{}, checks: checks{verdicts: map[Level]error{}}}
	p.life, p.stop = context.WithCancelCause(context.Background())
	return p
}

// Close kills every process, and waits until they are gone.
func (p *Pool) Close() {
	p.mu.Lock()
	p.stop(errClosed)
	p.mu.Unlock()
	p.working.Wait()
}

// Start returns a process that has loaded the room's scene, and is starting its runtime.
// ctx bounds only the wait. The caller must close the process.
func (p *Pool) Start(ctx context.Context, room Room) (*Process, error) {
	if err := p.CheckPack(ctx, Level{room.Level, room.Scene, room.Fingerprint}); err != nil {
		return nil, err
	}
	for {
		launched, edition := p.takeSpare()
		process, err := launched.await(ctx)
		if err == nil {
			err = process.load(ctx, room.Scene)
		}
		if err != nil {
			launched.cancel()
			return nil, err
		}
		if !p.list(&runningRoom{Room: room, process: process}, edition) {
			process.Close()
			continue
		}
		p.attachEditor(ctx)
		process.reports.sendTo(p.config.Logger.With("room", room.ID, "level_name", room.Level))
		_ = newMessage("run", 0, room.Scene).writeTo(process.control) // If Godot has ended, its bridge says so.
		return process, nil
	}
}

// list reports false if a file was saved since edition, so that the process may have the old one.
func (p *Pool) list(room *runningRoom, edition int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if edition == p.edition {
		p.rooms = slices.Insert(p.rooms, 0, room)
	}
	return edition == p.edition
}

func (p *Pool) runningRooms() []*runningRoom {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rooms = slices.DeleteFunc(p.rooms, func(room *runningRoom) bool { return room.process.life.Err() != nil })
	return slices.Clone(p.rooms)
}

// takeSpare starts a process if there is no spare, or that has failed.
func (p *Pool) takeSpare() (taken *launching, edition int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	taken, p.spare = p.spare, nil
	if taken == nil || taken.hasFailed() {
		taken = p.launch()
	}
	return taken, p.edition
}

// keepSpare leaves one that has failed, so that a game that cannot start is not tried over and over.
func (p *Pool) keepSpare() {
	rooms := len(p.runningRooms())
	p.mu.Lock()
	defer p.mu.Unlock()
	if rooms >= p.config.MaxProcesses {
		p.dropSpare()
	} else if p.spare == nil {
		p.spare = p.launch()
	}
}

// dropSpare is called with p.mu held.
func (p *Pool) dropSpare() {
	if p.spare != nil {
		p.spare.cancel()
		p.spare = nil
	}
}

// launch is called with p.mu held.
func (p *Pool) launch() *launching {
	life, cancel := context.WithCancel(p.life)
	l := &launching{cancel: cancel, ready: make(chan struct{}), err: context.Cause(life)}
	if l.err != nil {
		close(l.ready)
		return l
	}
	p.working.Go(func() {
		defer cancel()
		var found foundGame
		if found, l.err = p.installed.find(p.life, p.config); l.err == nil {
			l.process, l.err = launch(life, found.executable, found.game)
		}
		if close(l.ready); l.err == nil {
			<-l.process.ended
		}
	})
	return l
}

// launchApart starts a process that will never have a room.
func (p *Pool) launchApart() *launching {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.launch()
}

func (l *launching) await(ctx context.Context) (*Process, error) {
	select {
	case <-l.ready:
		return l.process, l.err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (l *launching) hasFailed() bool {
	select {
	case <-l.ready:
		return l.err != nil || l.process.life.Err() != nil
	default:
		return false
	}
}
