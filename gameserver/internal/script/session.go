// Package script runs a level's GDScript as one more set of a room's rules. It
// gives the room's Godot a turn in each tick, and either side can call the other.
//
//	game(room)
//	script.Run(room, script.Config{Conn: process.Conn, Lost: explain, Limits: limits})
//
// Each feature is a function in [features], with a counterpart in the add-on's
// folder room/. docs/internals/scripted-rooms.md describes the design.
package script

import (
	"context"
	"io"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// features register their handlers and hooks in this order, before the scene is made.
var features = []func(*Session){
	addSteps, addSeating, addSaves, addRequests, addPlayerControl, addRoomControl, addStockRules, addBodies, addScenery,
	addHitboxes, addSceneWalls, addBoards, addRecords, addStepHook, addMatches,
}

// Config says where a room's Godot is.
type Config struct {
	// Conn leads to the add-on's room/runtime.gd.
	Conn io.ReadWriter
	// Lost logs why Conn failed or the scene did not open, and returns what the players are told.
	Lost   func(cause error) *fault.Error
	Limits seat.Limits
}

// Session is a room's side of its Godot. Only the room's goroutine uses it.
type Session struct {
	Room *gameserver.Room

	config   Config
	conn     *conn
	handlers map[string]handler
	// notes holds those of Godot's last packet that are not served yet.
	notes []message
	// depth counts the calls to Godot that have not returned.
	depth int
	// serving is the number of Godot's innermost call, which undos are kept under.
	serving int64
	undos   map[int64][]func()

	// opening is the argument of the call "open", and hooks what the scene's scripts override.
	opening  map[string]any
	hooks    map[string]bool
	seated   map[*gameserver.Player]*sharedSave
	roomSave *sharedSave

	onOpen, onCatchUp  []func()
	toldAt, caughtUpAt time.Time
}

// Run opens the level's scene in Godot, and adds its scripts to the room's rules.
// Call it after the game function, so that the script's hooks run after those of Go.
// Here or later, a Godot that fails ends the room by a panic with what Lost returns.
func Run(room *gameserver.Room, config Config) {
	s := &Session{
		Room: room, config: config, conn: newConn(config.Conn, room.Level().Dimensions),
		handlers: map[string]handler{}, undos: map[int64][]func(){},
		opening: map[string]any{}, hooks: map[string]bool{}, seated: map[*gameserver.Player]*sharedSave{},
	}
	s.Serve("undo", s.undo)
	for _, add := range features {
		add(s)
	}
	s.open()
	room.OnTick(s.turn)
	room.OnClose(s.close)
}

// OnOpen runs once the scene is in Godot's tree, when [Session.HasHook] is known.
func (s *Session) OnOpen(hook func()) { s.onOpen = append(s.onOpen, hook) }

// OnCatchUp runs before each turn, and before a tick's first request. It is where
// a feature tells Godot, in one batch, what changed since it last ran.
func (s *Session) OnCatchUp(hook func()) { s.onCatchUp = append(s.onCatchUp, hook) }

// HasHook reports whether a script of the level overrides a hook of TickhallRoom, such as "_on_hurt".
func (s *Session) HasHook(name string) bool { return s.hooks[name] }

// OnUndo keeps a function that reverses what a handler of [Session.Serve] is doing.
// It runs if a script error undoes the code that made the call.
func (s *Session) OnUndo(undo func()) { s.undos[s.serving] = append(s.undos[s.serving], undo) }

func (s *Session) undo(call int64) {
	undos := s.undos[call]
	delete(s.undos, call)
	for i := range undos {
		undos[len(undos)-1-i]()
	}
}

func (s *Session) catchUp() {
	s.caughtUpAt = s.Room.Now()
	for _, hook := range s.onCatchUp {
		hook()
	}
}

func (s *Session) turn() {
	s.catchUp()
	s.Call("turn")
}

func (s *Session) close() {
	s.Call("close")
	s.turnWhileClosing()
}

// turnWhileClosing lets an _on_close that awaits finish. A closed room has no ticks, but waits a while for work.
func (s *Session) turnWhileClosing() {
	if Ask[bool](s, "is_closing") {
		gameserver.Go(s.Room, func(context.Context) (any, error) { return nil, nil }, func(any, error) {
			s.turn()
			s.turnWhileClosing()
		})
	}
}

func (s *Session) fail(cause error) { panic(s.config.Lost(cause)) }
