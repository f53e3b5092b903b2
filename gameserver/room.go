package gameserver

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/teams"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Room is one running copy of a level. Use it only from its game function,
// hooks, handlers and timers. Each method that starts with On adds a hook for the
// rest of the room's life, and hooks of one kind run in the order in which they were added.
type Room struct {
	setup seat.Setup
	level *Level
	space wire.Space
	start int64
	tick  int64

	world   *replica.World
	terrain *motion.World
	// stage is nil unless the mode is Scripted.
	stage    *motion.Stage
	entities map[int64]*Entity
	players  []*Player

	hooks    hooks
	handlers map[string]handler
	timers   timers
	provided []any
	boards   []Board

	inbox   seat.Inbox
	context context.Context //nolint:containedctx // It ends with the room, for the work that Go starts.
	working sync.WaitGroup
	// pending counts the work and the saves that have yet to report back.
	pending int

	saveVersion int
	upgrade     savefile.Upgrade
	saveDue     bool
	whenStored  []func()
	// batch gathers leavers until the next batch, which comes no sooner than nextSaveTick.
	batch        seat.Batch
	nextSaveTick int64
	lateSuspects []*Player
	records      *Records
	// save is nil until rules use the room's own.
	save   *roomSave
	asking asking

	lock      seat.Lock
	match     bool
	nextSpawn int
	// teams is nil unless the level has a TickhallMatch.
	teams *teams.Match
	// occupiedAt is the last time at which the room had a player.
	occupiedAt time.Time
	wasEntered bool
	// shutDoor turns away all later arrivals, unless one is on its way in.
	shutDoor func() bool
	// draining and closing say why the room is going to end.
	draining, closing *fault.Error
	// closed is set once the close hooks have run. The room then waits for what is pending, until closeBy.
	closed  bool
	closeBy time.Time
	// droppedAt has the last time at which each kind of dropped call was logged.
	droppedAt map[string]time.Time

	// Scratch space, reused from tick to tick.
	frame, payload, saveScratch []byte
	found                       []*Entity
	// audiences holds, end to end, the ids that this tick's events are for.
	audiences []int64
}

// ID returns the room's id, as the list of open rooms shows it.
func (r *Room) ID() string { return r.setup.ID }

// Code returns the short code by which players enter the room, or "" if it has none.
func (r *Room) Code() string { return r.setup.Code }

// Capacity returns the most players that the room takes.
func (r *Room) Capacity() int { return r.setup.Capacity }

// Settings decodes the settings that the room's maker passed to join() into a
// struct or map, as JSON. It leaves into alone if there were none. They may come from
// a client, so check them, or use [Room.TrustedSettings].
func (r *Room) Settings(into any) error {
	if len(r.setup.Settings) == 0 {
		return nil
	}
	if err := json.Unmarshal(r.setup.Settings, into); err != nil {
		return fmt.Errorf("the room's settings: %w", err)
	}
	return nil
}

// TrustedSettings is [Room.Settings] for those that no client can forge: the settings that rules gave to
// [Room.GoTogetherWith], or the matchmaker's. It leaves into alone in a room that a client made.
func (r *Room) TrustedSettings(into any) error {
	if !r.setup.Trusted {
		return nil
	}
	return r.Settings(into)
}

// Now returns the time of this tick on the server's clock, which clients share:
// Tickhall.clock.now() is this time in seconds since the Unix epoch.
func (r *Room) Now() time.Time { return time.UnixMicro(r.start + r.tick*wire.TickMicros) }

// Log returns a logger that names the room.
func (r *Room) Log() *slog.Logger { return r.setup.Log }

// SetLocked closes the room to new players, or opens it again. A player whose game crashed can
// still come back within the grace period. They are the same Player, and no hook runs.
func (r *Room) SetLocked(locked bool) { r.lock.On = locked }

// SetMatch marks the room as a match, whose state is in no save. A server that
// shuts down lets a match finish, up to a deadline, and join() with no level
// never returns to one.
func (r *Room) SetMatch(match bool) { r.match = match }

// IsMatch reports whether the room is marked as a match.
func (r *Room) IsMatch() bool { return r.match }

// Close ends the room after this tick. Its players are saved, and get the code
// "room_closed" with this message.
//
// If work from [Go] or a call from [Room.Save] is outstanding, the room first waits for it, for
// up to 5 s (--close-timeout). The players stay meanwhile, but no timer, tick hook or handler runs.
func (r *Room) Close(message string) { r.closeFor(fault.RoomClosed.New("%s", message)) }

func (r *Room) closeFor(why *fault.Error) {
	if r.closing == nil {
		r.closing = why
	}
}

func (r *Room) ticksAt(at time.Time) float64 {
	return float64(at.UnixMicro()-r.start) / float64(wire.TickMicros)
}
