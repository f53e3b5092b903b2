// Package relay runs the rooms of the built-in level "relay", which carry the
// packets of Godot's own multiplayer API between a host and its players.
// docs/reference/protocol-relay.md lays out the packets and notes.
//
//	room := relay.New(setup)
//	go room.Run()
package relay

import (
	"sync"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/wake"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// hostWait bounds the wait for the host: to arrive, or to store a leaver's last save.
const hostWait = 3 * time.Second

// Room is a seat.Room that passes packets on as they come, and ticks only to
// keep its sockets' clocks and acknowledgements going.
type Room struct {
	setup       seat.Setup
	start, tick int64
	inbox       seat.Inbox
	wake        wake.Signal

	host *peer
	// peers holds everyone who is connected, the host first.
	peers  []*peer
	lastID int32
	// leavers are gone, but their leases wait for a dedicated host's last save.
	leavers []*peer

	lock              seat.Lock
	draining, closing *fault.Error
	frame             []byte

	mutex  sync.Mutex
	status seat.Status
}

// New returns a room whose first arrival is its host.
func New(setup seat.Setup) *Room {
	return &Room{setup: setup, start: setup.Now(), wake: wake.New(), status: seat.Status{Match: true}}
}

// Run implements seat.Room.
func (r *Room) Run() {
	ticker := time.NewTicker(wire.TickInterval)
	defer ticker.Stop()
	for r.closing == nil || len(r.leavers) > 0 {
		ticked := false
		select {
		case <-r.wake:
		case <-ticker.C:
			ticked = true
		}
		r.work(ticked)
	}
	// An arrival that came too late is refused by its call, since the room is closing.
	for _, call := range r.inbox.Close() {
		call()
	}
	if r.host != nil {
		r.drop(r.host, r.closing)
	}
}

func (r *Room) work(ticked bool) {
	for _, call := range r.inbox.Take() {
		call()
	}
	for i := 0; i < len(r.peers); i++ {
		p := r.peers[i]
		r.takeInputs(p)
		// A peer who left has given up their place in the list.
		if i < len(r.peers) && r.peers[i] != p {
			i--
		}
	}
	if ticked {
		r.watch()
	}
	if r.closing != nil {
		r.dropGuests()
	}
	tick := (r.setup.Now() - r.start) / wire.TickMicros
	ticked = ticked && tick > r.tick
	if ticked {
		r.tick = tick
	}
	for _, p := range r.peers {
		r.flush(p, ticked)
	}
	r.publishStatus()
}

func (r *Room) watch() {
	now := r.setup.Now()
	for len(r.leavers) > 0 && now-r.leavers[0].leftAt >= hostWait.Microseconds() {
		r.release(r.leavers[0])
	}
	if r.host == nil && now-r.start >= hostWait.Microseconds() {
		r.close(fault.HostLeft.New("the room's host never arrived"))
	}
	if r.draining != nil && len(r.peers) <= 1 {
		r.close(r.draining)
	}
}

func (r *Room) flush(p *peer, ticked bool) {
	p.sendPackets()
	if ticked {
		p.behind = p.conn.Behind()
	}
	switch {
	case ticked && !p.behind:
		r.frame = wire.AppendTick(r.frame[:0], r.tick)
		p.conn.Flush(r.tick, r.frame)
	case ticked || p.unflushed:
		p.conn.Flush(r.tick, nil)
	}
	p.unflushed = false
}

func (r *Room) close(why *fault.Error) {
	if r.closing == nil {
		r.closing = why
	}
}

func (r *Room) publishStatus() {
	// A dedicated host that is away may have died, and new players belong with its successor.
	hostAway := r.setup.Dedicated && r.host != nil && r.host.behind
	// The game lives in its peers and in no save, so a drain lets it finish.
	status := seat.Status{Players: r.players(), Locked: r.lock.On || hostAway || r.closing != nil, Match: true}
	r.mutex.Lock()
	changed := status != r.status
	r.status = status
	r.mutex.Unlock()
	if changed && r.setup.Changed != nil {
		r.setup.Changed()
	}
}

func (r *Room) post(call func()) bool {
	taken := r.inbox.Post(call)
	r.wake.Raise()
	return taken
}

// Admit implements seat.Room.
func (r *Room) Admit(arrival seat.Arrival) bool { return r.post(func() { r.admit(arrival) }) }

// Remove implements seat.Room.
func (r *Room) Remove(account int64, why *fault.Error) {
	r.post(func() {
		if p := find(r.peers, func(p *peer) bool { return p.Account == account }); p != nil {
			r.drop(p, why)
		}
	})
}

// Notify implements seat.Room.
func (r *Room) Notify(notice wire.Notice) { r.post(func() { r.tellAll(wire.NoticeNote, notice) }) }

// Drain implements seat.Room.
func (r *Room) Drain(why *fault.Error) { r.post(func() { r.draining = why }) }

// Close implements seat.Room.
func (r *Room) Close(why *fault.Error) { r.post(func() { r.close(why) }) }

// Status implements seat.Room.
func (r *Room) Status() seat.Status {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.status
}

// Inspect implements seat.Room. A peer's id stands for an entity's.
func (r *Room) Inspect(show func([]seat.EntityInfo)) {
	r.post(func() {
		var entities []seat.EntityInfo
		for _, p := range r.peers {
			entities = append(entities, seat.EntityInfo{ID: int64(p.ID), Account: p.Account, Kind: "peer", Name: p.Name, Latency: p.conn.Latency()})
		}
		show(entities)
	})
}
