package gameserver

import "github.com/tickhall/tickhall/gameserver/internal/replica"

// Emit sends an event to those who see the entity, to be played when they draw
// this tick. A client that is far behind misses it, so use it for effects only.
// Past 256 KiB of one entity's events in a tick, the rest are logged and dropped.
func (e *Entity) Emit(name string, value any) { e.emit(name, value, replica.Audience{}) }

// EmitToOthers is [Entity.Emit] for all but the entity's owner.
func (e *Entity) EmitToOthers(name string, value any) {
	e.emit(name, value, replica.Audience{SkipOwner: true})
}

// EmitIf is [Entity.Emit] for the players whom gets picks. Use it when the value
// tells of something that not all may know, such as an entity beyond their view.
// It asks gets at once, about each player who is near enough to see the entity.
func (e *Entity) EmitIf(name string, value any, gets func(*Player) bool) {
	// The room's list is taken out meanwhile, since gets may emit too.
	r := e.room
	picked, start := r.audiences, len(r.audiences)
	r.audiences = nil
	// Players are in the order in which they joined, so their ids rise.
	for _, p := range r.players {
		if p.viewer.IsNear(e.body) && gets(p) {
			picked = append(picked, p.ID())
		}
	}
	if r.audiences = picked; len(picked) > start {
		e.emit(name, value, replica.Audience{Only: picked[start:]})
	}
}

func (e *Entity) emit(name string, value any, to replica.Audience) {
	body, err := e.room.encode(name, value)
	if err == nil {
		err = e.body.Emit(name, body, to)
	}
	if err != nil {
		e.room.logDropped("Emit", name, err)
	}
}
