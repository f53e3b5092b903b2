package bots

import (
	"math"

	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// Driver turns a walk into the movement payloads of one room, in its mode.
type Driver struct {
	pilot  *pilot.Pilot
	walker *Walker
	entity int64
	mode   level.Mode
	solid  bool
	own    *wire.MirroredEntity
	// height is where a bot of a 3D level stays, as it has no physics.
	height float64
}

// NewDriver returns the driver of the bot with that number.
func NewDriver(welcome *wire.Welcome, walk Walk, number int) *Driver {
	return &Driver{
		pilot: pilot.New(welcome.Start, welcome.Dimensions), walker: walk.Start(number, welcome.Dimensions),
		entity: welcome.Entity, mode: level.Mode(welcome.Mode), solid: wire.Space(welcome.Dimensions) == wire.Solid,
	}
}

// Receive takes a movement payload from the server.
func (d *Driver) Receive(payload []byte) error {
	placed := d.pilot.Placed
	update, err := d.pilot.Receive(payload)
	d.pilot.Causes = nil // It would grow for as long as the bot runs into walls.
	place := d.pilot.Position
	if d.solid {
		place, d.height = geom.Vec{X: place.X, Y: place.Z}, place.Y
	}
	switch {
	case update.Place != nil:
		d.walker.Put(place, update.Place.Cause <= movewire.Teleport)
	case update.State != nil && !placed:
		d.walker.Put(place, true)
	case update.State != nil:
		d.walker.Position = place
	}
	return err
}

// watch finds a bot of a scripted level in the world, since only Godot can read the state that it is sent.
func (d *Driver) watch(world *wire.Mirror) {
	if d.mode != level.Scripted {
		return
	}
	isFirst := d.own == nil
	if isFirst {
		if d.own = world.Find(d.entity); d.own == nil {
			return
		}
	}
	place := world.Position(d.own)
	if d.solid {
		place = geom.Vec{X: place.X, Y: place.Z}
	}
	if d.walker.Position = place; isFirst {
		d.walker.Put(place, true)
	}
}

// Payload returns nil if there is nothing to send.
func (d *Driver) Payload(now int64) []byte {
	turned := d.walker.Advance(now)
	heading := d.walker.Heading
	switch d.mode {
	case level.TopDown:
		return d.pilot.Move(now, step.Input{X: tilt(heading.X), Y: tilt(heading.Y)})
	case level.Platformer:
		// A jump starts when the button goes down, so it is up for a tick at each turn.
		return d.pilot.Move(now, step.Input{X: tilt(math.Copysign(1, heading.X)), Jump: !turned && heading.Y < 0})
	case level.Scripted:
		if d.pilot.Layout == nil {
			return nil
		}
		return d.pilot.Steer(now, controlsFor(d.pilot.Layout, heading, turned && heading.Y < 0))
	default:
		position, velocity := d.walker.Position, d.walker.Velocity()
		if d.solid {
			position, velocity = geom.Vec{X: position.X, Y: d.height, Z: position.Y}, geom.Vec{X: velocity.X, Z: velocity.Y}
		}
		return d.pilot.Report(now, position, velocity, geom.Vec{})
	}
}

func tilt(share float64) int8 { return int8(math.Round(share * step.FullTilt)) }
