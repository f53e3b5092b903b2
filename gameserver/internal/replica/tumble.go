package replica

import (
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// UseTumbles has a 3D world pack the motion of things that both swerve and turn, for viewers with ReadsTumbles.
// The velocity that clients then get is only near the true one, so players are never packed.
func (w *World) UseTumbles() { w.usesTumbles = w.space == wire.Solid }

// startTumble starts the next line as a tumble, if that says nearly the same as a LINE and a TURN.
func (b *Body) startTumble() bool {
	w := b.world
	if !w.usesTumbles || b.grid == w.players || b.turnedAt <= w.previous || b.velocity == (geom.Vec{}) {
		return false
	}
	tumble, fits := wire.NewTumble(b.slot, b.line, w.tick, w.space.Quantise(b.position), b.rotation)
	next := tumble.Apply(b.line, w.tick)
	drift := w.space.Vec(next.Velocity).DistanceTo(b.velocity) / wire.TicksPerSecond
	if !fits || drift > w.tolerance+2*w.space.Unit() {
		return false
	}
	b.tumble, b.line = tumble, next
	b.past.add(next, false)
	return true
}

func (w *World) appendTumble(frame []byte, viewer *Viewer, body *Body) []byte {
	if viewer.ReadsTumbles {
		w.tumbles = append(w.tumbles, body.tumble)
		return frame
	}
	return w.space.AppendTurn(w.space.AppendLine(frame, body.slot, body.line, false, w.tick), body.slot, body.rotation)
}
