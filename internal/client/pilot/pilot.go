// Package pilot plays a client's side of movement in Go, for tests and bots.
// It makes the payloads of MOVE records and reads the server's. It does not predict.
//
//	player := pilot.New(roomStart, 2)
//	send(player.Move(now, step.Input{X: step.FullTilt}))
package pilot

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// Pilot is one player in one room. Times are microseconds of the server's clock.
type Pilot struct {
	// Position is where the server last said that the player is, if Placed.
	Position geom.Vec
	Placed   bool
	// Causes lists why the server placed the player of a reported level, each time.
	Causes []movewire.Cause
	Traits movewire.Traits
	// Layout is nil until the server of a scripted level has sent it.
	Layout *movewire.Layout

	start      int64
	dimensions int
	epoch      uint8
	lastStep   int64
	lastStamp  int64
}

// New returns a pilot for a room that started at a time.
func New(start int64, dimensions int) *Pilot { return &Pilot{start: start, dimensions: dimensions} }

// Receive takes a payload from the server, and returns what it held.
func (p *Pilot) Receive(payload []byte) (movewire.Update, error) {
	update, err := movewire.ReadUpdate(payload)
	if update.Place != nil {
		p.Position, p.Placed, p.epoch = update.Place.Position, true, update.Place.Epoch
		p.Causes = append(p.Causes, update.Place.Cause)
	}
	if update.State != nil {
		p.Position, p.Placed = update.State.Position.Vec(), true
		p.lastStep = max(p.lastStep, update.State.Step)
	}
	if update.Layout != nil {
		p.Layout = update.Layout
	}
	if update.Body != nil {
		p.lastStep = max(p.lastStep, update.Body.Step)
	}
	if update.Traits != nil {
		p.Traits = *update.Traits
	}
	return update, err
}

// Report returns the payload that reports a place at a time.
func (p *Pilot) Report(now int64, position, velocity, rotation geom.Vec) []byte {
	p.lastStamp = max(p.lastStamp, now-p.start)
	report := movewire.Report{Epoch: p.epoch, Time: p.lastStamp, Position: position, Velocity: velocity, Rotation: rotation}
	return movewire.AppendReport(nil, report, p.dimensions)
}

// Move returns the payload that holds one input for every step up to now,
// or nil if no step has ended since the last.
func (p *Pilot) Move(now int64, input step.Input) []byte {
	first, count := p.takeSteps(now)
	if count == 0 {
		return nil
	}
	return movewire.AppendInputs(nil, first, slices.Repeat([]step.Input{input}, count))
}

// Steer is [Pilot.Move] for a scripted level. Only the first of the steps has an action's press or release.
func (p *Pilot) Steer(now int64, controls movewire.Controls) []byte {
	first, count := p.takeSteps(now)
	if count == 0 {
		return nil
	}
	held := controls
	held.Actions = slices.Clone(held.Actions)
	for i := range held.Actions {
		held.Actions[i].Flags &= movewire.Held
	}
	inputs := slices.Repeat([][]byte{held.Encode()}, count)
	inputs[0] = controls.Encode()
	return movewire.AppendSteps(nil, first, inputs)
}

func (p *Pilot) takeSteps(now int64) (first int64, count int) {
	last := step.At(now - p.start)
	count = int(max(0, min(last-p.lastStep, movewire.MaxInputs)))
	p.lastStep = max(p.lastStep, last)
	return last - int64(count) + 1, count
}

// Respawn returns the payload with which a player who fell off the world asks to come back.
func (p *Pilot) Respawn() []byte { return []byte{movewire.KindRespawn} }
