package seat

import "github.com/tickhall/tickhall/internal/protocol/fault"

// GameRoom is a room that runs a game's code.
type GameRoom interface {
	Room
	// Step stands in for Run in a test. It runs the game function if that has not
	// run, and then a count of ticks. It returns why the room has ended, or nil.
	Step(ticks int) (ended *fault.Error)
}

// NewGameRoom returns a room that starts now. Game is a func(*gameserver.Room).
// Package gameserver sets this as it loads, so that it need not export a way to make rooms.
var NewGameRoom func(game any, setup Setup) GameRoom
