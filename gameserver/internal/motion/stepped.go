package motion

import (
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// checkEvery is how many steps pass between the states that confirm a moving player's prediction.
const checkEvery = step.PerSecond

// stepped drives a player of a top_down or platformer level.
type stepped struct {
	*Mover
	pacing
	state  step.State
	inputs [bufferSize]step.Input

	// diverged says that the client cannot have predicted the state.
	diverged  bool
	confirmed movewire.State
}

func newStepped(m *Mover) *stepped {
	s := &stepped{Mover: m, pacing: pacing{taken: m.world.now}}
	s.traitsChanged(movewire.Traits{})
	return s
}

func (s *stepped) receive(kind byte, body []byte, now int64) (future bool, err error) {
	if kind != movewire.KindInputs {
		return false, s.wrongKind(kind)
	}
	var buffer [movewire.MaxInputs]step.Input
	first, inputs, err := movewire.ReadInputs(body, &buffer)
	if err != nil {
		return false, err
	}
	if first <= s.received {
		return false, fault.BadFrame.New("inputs are out of order: step %d came after step %d", first, s.received)
	}
	s.store(first, inputs)
	return s.noteArrival(first+int64(len(inputs))-1, now), nil
}

func (s *stepped) store(first int64, inputs []step.Input) {
	newest := s.taken + bufferSize
	if first > newest {
		s.diverged = true
		return
	}
	for skipped := max(s.received, s.taken) + 1; skipped < first; skipped++ {
		s.inputs[skipped%bufferSize], s.diverged = step.Input{}, true
	}
	for i, input := range inputs {
		number := first + int64(i)
		if number > s.taken && number <= newest {
			s.inputs[number%bufferSize] = input
		} else if input != (step.Input{}) {
			s.diverged = true
		}
	}
	s.received = min(first+int64(len(inputs))-1, newest)
}

func (s *stepped) tick(onStep OnStep) {
	world := s.world
	s.velocity = geom.Vec{}
	for last := s.lastDue(world.now); s.taken < last; {
		s.taken++
		before := s.state
		if s.taken <= s.received {
			world.space.Step(&s.state, s.inputs[s.taken%bufferSize], s.taken)
		} else {
			world.space.Step(&s.state, step.Input{}, s.taken)
			s.diverged = s.diverged || s.state != before
		}
		s.position, s.time = s.state.Position.Vec(), step.Time(s.taken)
		s.known, s.velocity = s.position, s.position.Sub(before.Position.Vec()).Scale(step.PerSecond)
		onStep(s.Time(), s.position)
	}
	s.wantsRespawn = s.wantsRespawn || s.hasFallen()
}

func (s *stepped) mayRespawn() bool { return s.hasFallen() }

func (s *stepped) teleport(position geom.Vec) {
	if !s.placed {
		s.taken = s.world.now
	}
	s.world.space.Place(&s.state, step.PointOf(position), s.taken)
	s.rest(s.state.Position.Vec())
	s.time, s.diverged = step.Time(s.taken), true
}

func (s *stepped) push(velocity geom.Vec) {
	s.world.space.Shove(&s.state, step.Point{X: step.PerStep(velocity.X), Y: step.PerStep(velocity.Y)})
	s.diverged = true
}

func (s *stepped) traitsChanged(movewire.Traits) {
	s.state.Speed, s.state.JumpSpeed, s.state.Frozen = step.PerStep(s.traits.Speed), step.PerStep(s.traits.JumpSpeed), s.traits.Frozen
	s.diverged = true
}

func (s *stepped) resync() { s.diverged = true }

func (s *stepped) forgetClient() { s.received = min(s.received, s.taken) }

func (s *stepped) appendUpdate(payload []byte, worldChanged bool) []byte {
	due := s.taken >= s.confirmed.Step+checkEvery && s.state != s.confirmed.State
	if !s.diverged && !worldChanged && !due {
		return payload
	}
	s.diverged, s.confirmed = false, movewire.State{Step: s.taken, Epoch: s.epoch, State: s.state}
	return movewire.AppendState(payload, s.confirmed)
}
