package gametest

import (
	"math"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// Input is what a player holds down.
type Input struct {
	// Direction is at most one long.
	Direction gameserver.Vec
	// Jump counts only in a platformer level.
	Jump bool
}

// Hold keeps an input down, for every tick until the next call. In a reported
// level the client walks at the level's speed, and does not jump. In a scripted level, which needs Godot, nobody walks.
func (c *Client) Hold(input Input) { c.input = input }

// Walk runs the room for a duration while the player walks, and then until they have stopped.
func (c *Client) Walk(direction gameserver.Vec, duration time.Duration) {
	c.room.t.Helper()
	const bufferedTicks = 3
	c.Hold(Input{Direction: direction})
	c.room.Wait(duration)
	c.Hold(Input{})
	c.room.Tick(bufferedTicks)
}

// AskRespawn is GDScript's movement.respawn(). The room takes it in its next tick.
func (c *Client) AskRespawn() { c.push(seat.Input{Kind: seat.Move, Payload: c.pilot.Respawn()}) }

// beforeTick sends the movement of the tick that is about to run.
func (c *Client) beforeTick() {
	c.room.t.Helper()
	for _, payload := range c.conn.moves {
		if _, err := c.pilot.Receive(payload); err != nil {
			c.room.t.Fatalf("the room wrote a bad movement payload: %v", err)
		}
	}
	c.conn.moves = nil
	if c.Player == nil || c.conn.goodbye != nil || c.room.Level().Mode == gameserver.Scripted {
		return
	}
	now := c.room.Now().Add(gameserver.TickInterval).UnixMicro()
	var payload []byte
	if c.room.Level().Mode == gameserver.Reported {
		payload = c.report(now)
	} else {
		tilt := func(part float64) int8 { return int8(math.Round(max(-1, min(1, part)) * step.FullTilt)) }
		payload = c.pilot.Move(now, step.Input{X: tilt(c.input.Direction.X), Y: tilt(c.input.Direction.Y), Jump: c.input.Jump})
	}
	if payload != nil {
		c.conn.inputs = append(c.conn.inputs, seat.Input{Kind: seat.Move, At: now, Payload: payload})
	}
}

func (c *Client) report(now int64) []byte {
	velocity := c.input.Direction.Scale(c.room.Level().Speed)
	if velocity == (gameserver.Vec{}) && c.Player.Velocity() == velocity {
		return nil
	}
	position := c.Player.Position().Add(velocity.Scale(gameserver.TickInterval.Seconds()))
	return c.pilot.Report(now, position, velocity, c.Player.Rotation())
}
