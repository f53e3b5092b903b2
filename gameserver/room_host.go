package gameserver

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// maxCatchUp is how many missed ticks a room runs back to back. Past it, it skips them.
const maxCatchUp = 5

// startGrid, in µs, gives rooms ten moments in each tick, so that many share a wake-up and a write to each gateway.
const startGrid = wire.TickMicros / 10

// host is a room's side that faces the server. It keeps those calls out of the game's API.
type host struct {
	room   *Room
	game   func(*Room)
	cancel context.CancelFunc
	begun  bool
	// ended says why, once the room has ended. The watchdog may set it while game code still runs.
	ended atomic.Pointer[fault.Error]
	// committing keeps the end from coming in the middle of a batch, and ledger is where batches go.
	committing sync.Mutex
	ledger     seat.Ledger

	mutex sync.Mutex
	// arrivals holds every arrival whose lease is not released yet, seated or not.
	arrivals map[int64]seat.Conn
	status   seat.Status
	// closed makes a ticket start the room anew, as it would once the room has ended.
	closed bool
}

// NewRoomFactory is how a server and gametest make the rooms of one level, which share its [Level].
// A game cannot call it, so it is not part of the compatibility promise.
func NewRoomFactory(game func(*Room), arena *motion.Arena) func(seat.Setup) seat.GameRoom {
	shared := newLevel(arena.Level)
	return func(setup seat.Setup) seat.GameRoom { return newHost(game, shared, setup) }
}

// newHost returns a room that starts now. The game function runs first thing in Run.
func newHost(game func(*Room), level *Level, setup seat.Setup) *host {
	setup.Log = setup.Log.With("room", setup.ID, "level_name", setup.Level.Name)
	space, start := wire.Space(setup.Level.Dimensions), setup.Now()/startGrid*startGrid
	ctx, cancel := context.WithCancel(context.Background())
	h := &host{game: game, cancel: cancel, ledger: setup.Ledger, arrivals: map[int64]seat.Conn{}}
	h.room = &Room{
		setup: setup, level: level, space: space, start: start, occupiedAt: time.UnixMicro(start), context: ctx,
		world:    replica.NewWorld(space, setup.Level.Settings.ViewDistance, setup.Level.Settings.Tolerance),
		terrain:  motion.NewWorld(setup.Arena, start),
		entities: map[int64]*Entity{}, handlers: map[string]handler{},
	}
	if setup.Level.Scripted() {
		h.room.world.UseTumbles()
	}
	h.room.setup.Ledger, h.room.shutDoor = hostLedger{h}, h.shutDoor
	if r := h.room; level.Mode == Scripted {
		r.stage = motion.NewStage(r.terrain, func(entity int64) *motion.Mover { return r.entities[entity].player.mover })
		Provide(r, r.stage)
	}
	return h
}

func (h *host) setUp() {
	h.begun = true
	h.room.Every(h.room.setup.Limits.SaveInterval, func() { h.room.Save(nil) })
	h.room.declareLevelBoards()
	h.room.addTeams()
	if h.game != nil {
		h.game(h.room)
	}
	h.room.save.noteOpened()
}

// Run returns also if game code never does.
func (h *host) Run() {
	stuck := h.room.setup.Watchdog.Run(h.keepTicking)
	if stuck == nil {
		return
	}
	details := []any{"stack", stuck.Stack}
	if stuck.ChildStack != "" {
		details = append([]any{"script_stack", stuck.ChildStack}, details...)
	}
	h.room.Log().Error("the room stopped ticking, so it was ended; mend the endless loop or the wait that the stack shows", details...)
	h.end(fault.RoomCrashed.New("the room stopped because the game's rules hung; your last save stands"))
	stuck.KillChild()
}

// keepTicking keeps a schedule counted from the room's start, so ticks do not drift.
func (h *host) keepTicking() {
	r := h.room
	h.guard(h.setUp)
	timer := time.NewTimer(TickInterval)
	defer timer.Stop()
	for h.ended.Load() == nil {
		r.setup.Watchdog.Beat()
		timer.Reset(time.Duration(r.start+(r.tick+1)*wire.TickMicros-r.setup.Now()) * time.Microsecond)
		<-timer.C
		began := r.setup.Now()
		h.runTick(max(r.tick+1, (began-r.start)/wire.TickMicros-maxCatchUp))
		if r.setup.Ticked != nil {
			r.setup.Ticked(time.Duration(r.setup.Now()-began) * time.Microsecond)
		}
	}
}

func (h *host) Step(ticks int) *fault.Error {
	if !h.begun {
		h.guard(h.setUp)
	}
	for ; ticks > 0 && h.ended.Load() == nil; ticks-- {
		h.runTick(h.room.tick + 1)
		// Waiting makes slow work end at the same tick in every run of a test.
		h.room.working.Wait()
	}
	return h.ended.Load()
}

func (h *host) runTick(tick int64) {
	r := h.room
	h.guard(func() {
		// A room that starts to close after checkForEnd runs its close hooks in one more tick.
		if r.advance(tick); !r.isOver() {
			return
		}
		if r.pending > 0 {
			r.Log().Warn("the room closed before its slow work or its saves had reported back; raise --close-timeout if they need longer", "unfinished", r.pending)
		}
		h.end(r.closing)
	})
	status := seat.Status{Players: len(r.players), Locked: r.lock.On, Match: r.match, FindsReplacements: r.FindReplacements() && !r.closed}
	if r.closed {
		// A key has no other room to offer, so a ticket starts this one anew.
		status.Locked = r.Key() == ""
	}
	h.mutex.Lock()
	changed := status != h.status
	h.status, h.closed = status, r.closed
	h.mutex.Unlock()
	if changed && r.setup.Changed != nil {
		r.setup.Changed()
	}
}

// guard keeps a panic inside the room. Nothing more is saved, since game code stopped halfway.
// A panic with a *fault.Error is the goodbye itself, and whoever raises it has logged the cause.
func (h *host) guard(gameCode func()) {
	defer func() {
		cause := recover()
		if cause == nil || h.ended.Load() != nil {
			return
		}
		why, explained := cause.(*fault.Error)
		if !explained {
			h.room.Log().Error("the room ended on a panic", "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
			why = fault.RoomCrashed.New("the room stopped on an error in the game's rules; your last save stands")
		}
		h.room.players = nil
		h.end(why)
	}()
	gameCode()
}

// end lets go of everyone who is still here, with no save. Game code that
// wakes from now on can store nothing. Any goroutine may call it.
func (h *host) end(why *fault.Error) {
	h.committing.Lock()
	first := h.ended.CompareAndSwap(nil, why)
	h.committing.Unlock()
	if !first {
		return
	}
	h.mutex.Lock()
	h.room.inbox.Close()
	var batch seat.Batch
	for account, conn := range h.arrivals {
		conn.End(why)
		batch.Release = append(batch.Release, account)
	}
	h.mutex.Unlock()
	// This may wake a handler that waited, so it comes once no player can hear its reply.
	h.cancel()
	if len(batch.Release) > 0 {
		h.ledger.Commit(batch)
	}
}

func (h *host) Admit(arrival seat.Arrival) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	taken := !h.closed && h.room.inbox.Post(func() {
		if refusal := h.room.admit(arrival); refusal != nil {
			arrival.Conn.End(refusal)
			h.room.setup.Ledger.Commit(seat.Batch{Release: []int64{arrival.Account}})
		}
	})
	if taken {
		h.arrivals[arrival.Account] = arrival.Conn
	}
	return taken
}

func (h *host) shutDoor() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.closed = h.closed || len(h.arrivals) == 0
	return h.closed
}

func (h *host) Remove(account int64, why *fault.Error) {
	h.room.inbox.Post(func() {
		players := h.room.players
		if index := slices.IndexFunc(players, func(p *Player) bool { return p.Account() == account }); index >= 0 {
			players[index].leave(why)
		}
	})
}

func (h *host) Notify(notice wire.Notice) {
	h.room.inbox.Post(func() {
		for _, p := range h.room.players {
			p.sendProtocolNote(wire.NoticeNote, notice)
		}
	})
}

func (h *host) Drain(why *fault.Error) { h.room.inbox.Post(func() { h.room.draining = why }) }

func (h *host) Close(why *fault.Error) { h.room.inbox.Post(func() { h.room.closeFor(why) }) }

func (h *host) Status() seat.Status {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.status
}

func (h *host) Inspect(show func([]seat.EntityInfo)) {
	h.room.inbox.Post(func() {
		var entities []seat.EntityInfo
		for _, e := range h.room.Entities() {
			at := e.Position()
			info := seat.EntityInfo{ID: e.ID(), Kind: e.Kind(), X: at.X, Y: at.Y, Z: at.Z}
			if p := e.player; p != nil {
				info.Account, info.Name, info.Latency = p.Account(), p.Name(), p.Latency()
			}
			entities = append(entities, info)
		}
		show(entities)
	})
}

// hostLedger notes which leases were released, and drops empty batches and those of a room that has ended.
type hostLedger struct{ host *host }

func (l hostLedger) Commit(batch seat.Batch) {
	l.host.committing.Lock()
	defer l.host.committing.Unlock()
	if l.host.ended.Load() != nil {
		return
	}
	l.host.mutex.Lock()
	for _, account := range batch.Release {
		delete(l.host.arrivals, account)
	}
	l.host.mutex.Unlock()
	if !batch.IsEmpty() {
		l.host.ledger.Commit(batch)
	}
}
