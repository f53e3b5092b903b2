package script

import (
	"slices"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

// body is an entity that has a node in Godot's scene, as both sides last agreed on it.
type body struct {
	*gameserver.Entity
	position, velocity, rotation gameserver.Vec
	// isMade says that Godot has the node.
	isMade, isHidden bool
	// synced is nil unless the node is the original, which Go follows.
	synced *syncedState
}

// bodies gives every entity that Go moves a node in Godot, and keeps it where the entity is.
type bodies struct {
	*Session
	all  []*body
	byID map[int64]*body
	// stats is nil in a room without that rule.
	stats *rules.Stats

	ids    []int64
	motion []gameserver.Vector3
}

func addBodies(s *Session) {
	b := &bodies{Session: s, byID: map[int64]*body{}}
	b.stats, _ = gameserver.Find[*rules.Stats](s.Room)
	level := s.Room.Level()
	s.opening["body_size"] = gameserver.Vec{X: level.BodyWidth, Y: level.BodyHeight, Z: level.BodyWidth}
	s.opening["body_offset"] = level.BodyOffset
	for _, e := range s.Room.Entities() {
		b.add(e)
	}
	s.Room.OnSpawn(func(e *gameserver.Entity) { b.add(e) })
	s.Room.OnJoin(func(p *gameserver.Player) { b.add(p.Entity).isMade = true })
	s.Room.OnRemove(b.remove)
	s.OnCatchUp(b.catchUp)
	addSynced(b)
}

func (b *bodies) add(e *gameserver.Entity) *body {
	added := &body{Entity: e}
	// An earlier hook may have removed it.
	if !e.IsRemoved() {
		b.all, b.byID[e.ID()] = append(b.all, added), added
	}
	return added
}

func (b *bodies) remove(e *gameserver.Entity) {
	if gone := b.byID[e.ID()]; gone != nil && gone.isMade && e.Player() == nil {
		b.Tell("remove_body", e)
	}
	delete(b.byID, e.ID())
}

func (b *bodies) catchUp() {
	b.all = slices.DeleteFunc(b.all, (*body).IsRemoved)
	// Tell keeps its arguments until the next call, which comes before this runs again.
	b.ids, b.motion = b.ids[:0], b.motion[:0]
	for _, each := range b.all {
		if each.synced == nil {
			b.follow(each)
		} else if each.Position() != each.position {
			// Go rules moved it, as an ability does that pulls its target back.
			each.position = each.Position()
			b.Tell("place", each.Entity, each.position)
		}
	}
	if len(b.ids) > 0 {
		b.Tell("move_bodies", b.ids, b.motion)
	}
}

func (b *bodies) follow(each *body) {
	if !each.isMade {
		// A pickup's own node is in the scene already.
		if each.Kind() == "pickup" {
			return
		}
		each.isMade = true
		b.Tell("add_body", each.Entity, each.Kind(), b.isMortal(each.Entity), each.Position())
	}
	if each.IsHidden() != each.isHidden {
		each.isHidden = each.IsHidden()
		b.Tell("hide_body", each.Entity, each.isHidden)
	}
	// In that mode the body's own script moves it.
	if each.Player() != nil && b.Room.Level().Mode == gameserver.Scripted {
		return
	}
	if position, velocity, rotation := each.Position(), each.Velocity(), each.Rotation(); position != each.position ||
		velocity != each.velocity || rotation != each.rotation {
		each.position, each.velocity, each.rotation = position, velocity, rotation
		b.ids = append(b.ids, each.ID())
		b.motion = append(b.motion, gameserver.Vector3(position), gameserver.Vector3(velocity), gameserver.Vector3(rotation))
	}
}

func (b *bodies) isMortal(e *gameserver.Entity) bool { return b.stats != nil && b.stats.IsMortal(e) }
