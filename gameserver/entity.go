package gameserver

import (
	"fmt"
	"math"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Entity is a thing in a room's world. Clients within the view distance follow
// its motion and properties. Changing an entity that was removed does nothing.
// A vector that holds NaN or infinity is ignored.
type Entity struct {
	room   *Room
	body   *replica.Body
	player *Player
	owner  *Player
	// coasting says that the room moves the entity by its velocity each tick.
	coasting bool
}

// Spawn adds an entity. Its kind, which must pass [IsName], picks the scene that
// clients show for it. With a bad kind, or in a room that already holds 65,536 entities,
// the call is logged and the entity is removed from the start.
func (r *Room) Spawn(kind string, position Vec) *Entity { return r.spawn(kind, position, nil) }

// Spawn adds an entity that the player owns: only they see its private
// properties, and it is removed when they leave.
func (p *Player) Spawn(kind string, position Vec) *Entity { return p.room.spawn(kind, position, p) }

func (r *Room) spawn(kind string, position Vec, owner *Player) *Entity {
	var viewer *replica.Viewer
	if owner != nil {
		viewer = owner.viewer
	}
	position = r.usable(position, Vec{})
	var body *replica.Body
	err := checkName(kind)
	if err == nil {
		body, err = r.world.Add(kind, "", position, viewer)
	}
	if err != nil {
		r.logDropped("Spawn", kind, err)
		return &Entity{room: r, body: r.world.Placeholder(kind, position), owner: owner}
	}
	e := &Entity{room: r, body: body, owner: owner}
	body.Holder, r.entities[body.ID] = e, e
	body.Show(true)
	if owner != nil {
		owner.owned++
	}
	runEach(r.hooks.spawn, e)
	if owner != nil && owner.IsRemoved() {
		e.remove()
	}
	return e
}

// ID returns the entity's id, which its room never uses again.
func (e *Entity) ID() int64 { return e.body.ID }

// Kind returns what the entity is. A player's kind is "player".
func (e *Entity) Kind() string { return e.body.Kind }

// Room returns the room that the entity is in.
func (e *Entity) Room() *Room { return e.room }

// Player returns the player that this entity is, or nil.
func (e *Entity) Player() *Player { return e.player }

// Owner returns the player who sees the entity's private properties, or nil.
func (e *Entity) Owner() *Player { return e.owner }

// Position returns where the entity is.
func (e *Entity) Position() Vec { return e.body.Position() }

// Velocity returns the entity's velocity, in pixels or metres a second.
func (e *Entity) Velocity() Vec { return e.body.Velocity() }

// Rotation returns the entity's Euler angles, in radians. In 2D the angle is Z.
func (e *Entity) Rotation() Vec { return e.body.Rotation() }

// SetRotation turns the entity. In 2D the angle is Z. A player keeps it until their client
// reports another rotation. It does not turn the node that their own game controls.
func (e *Entity) SetRotation(angles Vec) {
	if angles.IsFinite() {
		e.body.Turn(angles)
	}
}

// SetVelocity has the room move the entity in a straight line, through any
// wall, until it is changed. It does nothing to a player: see [Player.Push].
func (e *Entity) SetVelocity(velocity Vec) {
	if e.player == nil {
		e.MoveTo(e.Position(), velocity)
		e.coasting = e.Velocity() != Vec{}
	}
}

// MoveTo is for code that moves an entity itself, each tick. The velocity only
// tells clients where it is heading, which saves bandwidth as long as it keeps that velocity.
// A player is teleported.
func (e *Entity) MoveTo(position, velocity Vec) {
	if e.player != nil {
		e.Teleport(position)
		return
	}
	e.coasting = false
	e.body.Move(e.room.usable(position, e.Position()), e.room.usable(velocity, Vec{}))
}

// Teleport moves the entity at once, with no path drawn in between.
func (e *Entity) Teleport(position Vec) {
	position = e.room.usable(position, e.Position())
	if e.player != nil {
		e.player.teleport(position)
		return
	}
	e.body.Teleport(position, e.Velocity())
}

// IsHidden reports whether other players can neither see nor find the entity.
// A player is hidden while their scene loads and while they travel.
func (e *Entity) IsHidden() bool { return !e.body.Shown() }

// IsRemoved reports whether the entity is gone, as a player's is when they leave.
func (e *Entity) IsRemoved() bool { return e.body.Removed() }

// Remove takes the entity out of the world. A player is kicked.
func (e *Entity) Remove() {
	if e.player != nil {
		e.player.Kick("the game removed you")
		return
	}
	e.remove()
}

func (e *Entity) remove() {
	if e.IsRemoved() {
		return
	}
	e.room.world.Remove(e.body)
	delete(e.room.entities, e.ID())
	if e.owner != nil && e.player == nil {
		e.owner.owned--
	}
	runEach(e.room.hooks.remove, e)
}

// DrawnAt returns where a client drew the entity at a time up to 2 s ago, if
// its newest snapshot then was from the time known. When known is the earlier
// of the two, the client was extrapolating. Use it to judge what an attacker saw.
func (e *Entity) DrawnAt(at, known time.Time) Vec {
	return e.body.DrawnAt(e.room.ticksAt(at), int64(math.Floor(e.room.ticksAt(known))))
}

// usable keeps NaN and infinity out of the world. A client's input can cause
// them in game code, so they are logged and do not end the room.
func (r *Room) usable(v, instead Vec) Vec {
	if !v.IsFinite() {
		r.Log().Error("game code gave a vector that is not finite, so it was ignored", "vector", fmt.Sprint(v))
		return instead
	}
	if r.space == wire.Flat {
		v.Z = 0
	}
	return v
}
