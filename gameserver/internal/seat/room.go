package seat

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/watchdog"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// Room is a room as its server sees it. Any goroutine may call it, and none of these but Run blocks.
type Room interface {
	// Run is the room's goroutine. It returns when the room has ended: every
	// connection is ended, and every lease is handed to the ledger to release.
	Run()
	// Admit gives the room a player, and with them the duty to end their
	// connection and release their lease. It reports false, and takes neither,
	// if the room has ended, or is only finishing its work.
	Admit(arrival Arrival) bool
	// Remove saves a player, releases their lease and ends their connection.
	// An account that is not in the room is ignored.
	Remove(account int64, why *fault.Error)
	// Notify sends a notice to every player.
	Notify(notice wire.Notice)
	// Drain is Close, except that a match goes on until it ends or is closed.
	Drain(why *fault.Error)
	// Close saves and removes every player, and ends the room.
	Close(why *fault.Error)
	// Status returns the room's state as of its last tick.
	Status() Status
	// Inspect calls show, on the room's goroutine, with a copy of what is in
	// the room. If the room ends first, show is not called.
	Inspect(show func([]EntityInfo))
}

// GameRoom is a room that runs a game's code.
type GameRoom interface {
	Room
	// Reseat gives a player's seat to a new run of their game, and ends the old connection. Game
	// code does not notice. It waits for the next tick, and reports false if the seat cannot be handed over.
	Reseat(account int64, conn Conn, versions Versions) bool
	// Regroup gives a player their new groups. An account that is not in the room is ignored.
	Regroup(account int64, groups service.Groups)
	// Step stands in for Run in a test. It runs the game function if that has not
	// run, and then a count of ticks. It returns why the room has ended, or nil.
	Step(ticks int) (ended *fault.Error)
}

// Status is what the directory needs to know of a room.
type Status struct {
	Players           int
	Locked, Match     bool
	FindsReplacements bool
}

// EntityInfo is an entity as an operator sees it. Account is zero unless it is a player.
type EntityInfo struct {
	ID, Account int64
	Kind, Name  string
	X, Y, Z     float64
	Latency     time.Duration
}

// Setup is what a room needs from its server.
type Setup struct {
	ID, Code string
	// Name is what players join: the level's name, or the one that a Dedicated host chose.
	Name      string
	Dedicated bool
	Settings  json.RawMessage
	// Trusted says that no client chose the Settings.
	Trusted bool
	// Key is empty unless this is the one room of its level and key.
	Key string
	// Save is that room's own, whose lease the Ledger holds.
	Save service.Record
	// Match is what the matchmaker tells a room that it made.
	Match    json.RawMessage
	Capacity int
	Level    *level.Level
	Arena    *motion.Arena
	Limits   Limits
	// Boards are the TickhallBoard nodes of all levels.
	Boards []*level.Node
	// Watchdog ends a game's room that stops ticking. Only Run needs it.
	Watchdog *watchdog.Watchdog
	// Now reads the server's clock.
	Now     func() int64
	Ledger  Ledger
	Records Records
	// Authserver answers the room's questions.
	Authserver *service.Client
	// Transfer gets each account a ticket to another room, in their order. It may block.
	Transfer func(ctx context.Context, accounts []int64, to service.Destination) ([]service.Ticket, error)
	// Changed is called when Status changes, and Ticked after each tick of Run
	// with how long it took. Neither may block, and either may be nil.
	Changed func()
	Ticked  func(took time.Duration)
	Log     *slog.Logger
}

// Limits are a room's bounds. None may be zero.
type Limits struct {
	SaveInterval time.Duration
	// LoadTimeout is how long a player stays hidden without READY.
	LoadTimeout time.Duration
	// EmptyRoomTimeout is how long a room stays open with no players.
	EmptyRoomTimeout time.Duration
	// CloseTimeout is how long a closing room waits for slow work and saves.
	CloseTimeout time.Duration
	// MaxSave and MaxMessage, which is for the server's messages, are in bytes.
	MaxSave, MaxMessage int
	// MaxDepth is how deeply a client's value may nest.
	MaxDepth int
}

// DefaultLimits returns the limits that a server starts with.
func DefaultLimits() Limits {
	return Limits{
		SaveInterval: 10 * time.Second, LoadTimeout: 30 * time.Second, EmptyRoomTimeout: 30 * time.Second,
		CloseTimeout: 5 * time.Second, MaxSave: 256 << 10, MaxMessage: 4 << 20, MaxDepth: 32,
	}
}

// Arrival is a player whose ticket was verified, and whose lease the room's ledger holds.
type Arrival struct {
	Conn    Conn
	Account int64
	// Character may be zero for the account's first.
	Character    int64
	Name         string
	Guest, Staff bool
	// Host marks peer 1 of a relay room. A dedicated host has no account and no lease.
	Host bool
	// Team counts from 1. It, Rating and PassesLock are set for a player whom the matchmaker sends.
	Team       int
	Rating     service.Rating
	PassesLock bool
	Groups     service.Groups
	// Imported is the JSON object of extra keys that came with an imported account.
	Imported json.RawMessage
	// Spawn names the spawn point that a portal sent the player to.
	Spawn string
	// Save is empty for a player who has none.
	Save     []byte
	Versions Versions
}

// Versions are what a client stated. It is sent nothing that is newer.
type Versions struct {
	Protocol int
	Step     int64
}
