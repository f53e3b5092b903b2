package gameserver

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// admit seats a player, or returns why not. A player who is turned away leaves no trace in their save.
func (r *Room) admit(arrival seat.Arrival) (refusal *fault.Error) {
	switch {
	case r.closing != nil:
		return r.closing
	case r.lock.Refuses(arrival):
		return fault.RoomLocked.New("the room is locked")
	case len(r.players) >= r.setup.Capacity:
		return fault.RoomFull.New("the room is full: it takes %d players", r.setup.Capacity)
	}
	save, err := r.loadSave(arrival.Save)
	if err != nil {
		return savefile.Refuse(r.Log(), arrival.Account, err)
	}
	p, err := r.newPlayer(arrival, save)
	if err != nil {
		return fault.RoomFull.New("%v", err)
	}
	p.joining = true
	defer func() {
		p.joining = false
		cause := recover()
		if unreadable, ok := cause.(unreadableSaveError); ok {
			refusal = savefile.Refuse(r.Log(), arrival.Account, unreadable)
		} else if cause != nil {
			panic(cause)
		}
		if refusal != nil {
			r.turnAway(p)
		}
	}()
	for _, hook := range r.hooks.admit {
		if err := hook(p); err != nil {
			return r.forPlayer(err, "an admit hook failed")
		}
	}
	r.players, r.wasEntered = append(r.players, p), true
	r.lock.NoteJoin(arrival.Account)
	p.welcome()
	runEach(r.hooks.join, p)
	p.save.file.Spawn = ""
	if !r.match && r.Key() == "" {
		p.save.file.Level = r.Level().Name
	}
	p.loading = r.After(r.setup.Limits.LoadTimeout, p.becomeReady)
	// This measures the save after the join hooks, which may have trimmed it.
	p.encodeSave()
	return nil
}

// turnAway undoes a join that stopped halfway. Leave hooks do not run, since
// they would rely on join hooks that may not have.
func (r *Room) turnAway(p *Player) {
	r.players = slices.DeleteFunc(r.players, func(other *Player) bool { return other == p })
	p.leave(fault.RoomClosed.New("the join was refused"))
	p.removeEntities()
}

func (r *Room) newPlayer(arrival seat.Arrival, save playerSave) (*Player, error) {
	viewer, err := r.world.AddViewer(wire.CleanText(arrival.Name), Vec{})
	if err != nil {
		return nil, err
	}
	if arrival.Spawn == "" && save.file.Level == r.Level().Name {
		arrival.Spawn = save.file.Spawn
	}
	arrival.Save = nil
	viewer.ReadsTumbles = arrival.Versions.Step >= movewire.ScriptedVersion
	p := &Player{conn: arrival.Conn, arrival: arrival, viewer: viewer, mover: r.terrain.NewMover(), save: save, groups: arrival.Groups}
	p.Entity = &Entity{room: r, body: viewer.Body, player: p, owner: p}
	p.onStep = p.tookStep
	viewer.Body.Holder, r.entities[p.ID()] = p.Entity, p.Entity
	p.Respawn(arrival.Spawn)
	return p, nil
}

func (p *Player) welcome() {
	r, level := p.room, p.room.setup.Level
	p.conn.Welcome(wire.Welcome{
		Start: r.start, Tick: r.tick, Entity: p.ID(), Account: p.Account(), Name: p.Name(),
		Room: r.ID(), Code: r.Code(), Key: r.Key(), Settings: r.setup.Settings,
		Level: level.Name, Scene: level.Scene, Fingerprint: level.Fingerprint, Scripted: level.Scripted(),
		Mode: string(level.Mode), Dimensions: level.Dimensions, Geometry: r.setup.Arena.Hash,
		Teleports: string(level.Settings.Teleports),
	})
}

func (p *Player) becomeReady() {
	if p.ready || p.leaving != nil {
		return
	}
	p.ready = true
	p.loading.Stop()
	p.updateShown()
	runEach(p.room.hooks.ready, p)
}

// watchLoading ends the wait for a player who walks off, since a client that
// held back its READY could otherwise pass every trap and monster unseen.
func (p *Player) watchLoading(position Vec) {
	if p.putAt == nil {
		p.putAt = &position
	}
	gone := position.Sub(*p.putAt)
	if mode := p.room.Level().Mode; mode == Platformer || mode == Scripted {
		// A fall needs no input.
		gone.Y = 0
	}
	if gone.Length() > p.room.Level().BodyWidth {
		p.becomeReady()
	}
}

func (p *Player) updateShown() {
	p.body.Show(p.ready && !p.travelling && p.mover.Placed())
}

// leave only marks the player. They go at the end of the tick, so that no
// handler is left with half of a trade.
func (p *Player) leave(why *fault.Error) {
	if p.leaving == nil {
		p.leaving = why
		p.room.lock.NoteLeave(p.Account(), why)
	}
}

func (r *Room) removeLeavers() (departed []*Player) {
	for {
		index := slices.IndexFunc(r.players, func(p *Player) bool { return p.leaving != nil })
		if index < 0 {
			return departed
		}
		p := r.players[index]
		p.loading.Stop()
		p.exitAreas()
		runEach(r.hooks.leave, p)
		runEach(r.hooks.save, p)
		r.players = slices.Delete(r.players, index, index+1)
		p.removeEntities()
		departed = append(departed, p)
	}
}

func (p *Player) removeEntities() {
	// With the player gone first, whatever a remove hook spawns for them goes at once.
	p.remove()
	for _, body := range p.room.world.Bodies() {
		if body != nil && entityOf(body).owner == p {
			entityOf(body).remove()
		}
	}
}
