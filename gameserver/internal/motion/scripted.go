package motion

import (
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// A step that goes farther than this, in pixels or metres, is shown to others as a teleport.
const longestStep2D, longestStep3D = 128, 4

var idleInput = movewire.Controls{}.Encode()

// Scripted drives a player whom their own script moves, in the room's Godot. It only keeps
// their inputs and says which steps are due. In each tick, before [Mover.Tick]:
//
//	first, last := player.TakeDue()
//	// Godot takes a step for each player.Input(number)
//	player.Reach(position) // for each of them
type Scripted struct {
	*Mover
	pacing
	inputs  [bufferSize]numberedInput
	changes Changes
	// hasActed is set once an input has held an action.
	hasActed bool
	// thawsAt is the step at which the rules last let a frozen player go.
	thawsAt int64

	// path is where this tick's steps ended, up to the step taken. A teleport voids it.
	path   []geom.Vec
	isVoid bool

	layout               []byte
	body                 movewire.Body
	layoutSent, bodySent bool
}

type numberedInput struct {
	number int64
	bytes  []byte
}

// Changes are what the rules did to a player, and Godot has yet to do.
type Changes struct {
	// Place is where to teleport them, before the push.
	Place  *geom.Vec
	Push   geom.Vec
	Frozen bool
	isNew  bool
}

func newScripted(m *Mover) *Scripted {
	return &Scripted{Mover: m, pacing: pacing{taken: m.world.now}}
}

// receive keeps the first input that it gets for a step, so a client may repeat them.
func (s *Scripted) receive(kind byte, body []byte, now int64) (future bool, err error) {
	if kind != movewire.KindSteps {
		return false, s.wrongKind(kind)
	}
	var buffer [movewire.MaxInputs][]byte
	first, inputs, err := movewire.ReadSteps(body, &buffer)
	if err != nil {
		return false, err
	}
	last := first + int64(len(inputs)) - 1
	if last > s.received {
		future = s.noteArrival(last, now)
	}
	for number := max(first, s.taken+1); number <= min(last, s.taken+bufferSize); number++ {
		if slot := &s.inputs[number%bufferSize]; slot.number != number {
			slot.number, slot.bytes = number, append(slot.bytes[:0], inputs[number-first]...)
			s.received = max(s.received, number)
			s.hasActed = s.hasActed || movewire.HoldsAction(slot.bytes)
		}
	}
	return future, nil
}

// TakeDue returns the steps of this tick. With none, last is before first.
func (s *Scripted) TakeDue() (first, last int64) {
	// A room that skipped ticks does not make up for them with idle steps.
	first = max(s.taken, s.world.now-bufferSize) + 1
	s.taken = max(s.taken, s.lastDue(s.world.now))
	s.path, s.isVoid = s.path[:0], false
	return first, s.taken
}

// Input returns the input of a step that is due.
func (s *Scripted) Input(number int64) []byte {
	if slot := &s.inputs[number%bufferSize]; slot.number == number {
		return slot.bytes
	}
	return idleInput
}

// Reach takes where the next of the due steps ended.
func (s *Scripted) Reach(position geom.Vec) { s.path = append(s.path, position) }

// Face takes the body's rotation.
func (s *Scripted) Face(rotation geom.Vec) { s.rotation = bounded(rotation) }

// SetLayout takes the JSON that names what the inputs hold.
func (s *Scripted) SetLayout(layout []byte) { s.layout, s.layoutSent = layout, false }

// SetBody takes a state for the client to check its prediction against.
func (s *Scripted) SetBody(body movewire.Body) { s.body, s.bodySent = body, false }

// TakeChanges returns, once, what the rules have changed.
func (s *Scripted) TakeChanges() (changes Changes, isNew bool) {
	// Steps that a client held back during a freeze are taken frozen.
	if s.changes.Frozen && !s.traits.Frozen && s.taken >= s.thawsAt {
		s.changes.Frozen, s.changes.isNew = false, true
	}
	changes, s.changes = s.changes, Changes{Frozen: s.changes.Frozen}
	return changes, changes.isNew
}

// NotePlaced says that Godot makes the body at Position, so it needs no teleport to get there.
func (s *Scripted) NotePlaced() { s.changes.Place = nil }

func (s *Scripted) tick(onStep OnStep) {
	longest := float64(longestStep2D)
	if s.world.arena.Level.Dimensions == 3 {
		longest = longestStep3D
	}
	s.velocity = geom.Vec{}
	for i, position := range s.path {
		if s.isVoid {
			break
		}
		if position != bounded(position) {
			// The script has thrown them out of the world, or made their position NaN.
			s.wantsRespawn = true
			break
		}
		moved := position.Sub(s.position)
		if moved.Length() > longest {
			s.teleported, moved = true, geom.Vec{}
		}
		s.position, s.known, s.velocity = position, position, moved.Scale(step.PerSecond)
		s.time = step.Time(s.taken - int64(len(s.path)-1-i))
		onStep(s.Time(), position)
	}
	s.path = s.path[:0]
	s.wantsRespawn = s.wantsRespawn || s.hasFallen()
}

func (s *Scripted) mayRespawn() bool { return s.hasFallen() }

func (s *Scripted) teleport(position geom.Vec) {
	s.rest(position)
	s.time, s.isVoid = step.Time(s.taken), true
	s.changes.Place, s.changes.Push, s.changes.isNew = &position, geom.Vec{}, true
}

func (s *Scripted) push(velocity geom.Vec) {
	s.changes.Push, s.changes.isNew = bounded(s.changes.Push.Add(velocity)), true
}

func (s *Scripted) traitsChanged(before movewire.Traits) {
	if s.traits.Frozen && !s.changes.Frozen {
		s.changes.Frozen, s.changes.isNew = true, true
	} else if before.Frozen && !s.traits.Frozen {
		s.thawsAt = s.world.now
	}
}

func (s *Scripted) resync() { s.layoutSent, s.bodySent = false, false }

func (s *Scripted) forgetClient() {
	s.received = min(s.received, s.taken)
	s.hasActed = false
	clear(s.inputs[:])
}

func (s *Scripted) appendUpdate(payload []byte, _ bool) []byte { return payload }

// appendFirst appends the items that must begin a payload.
func (s *Scripted) appendFirst(payload []byte) []byte {
	if !s.layoutSent && s.layout != nil {
		payload, s.layoutSent = movewire.AppendLayout(payload, s.layout), true
	}
	if !s.bodySent && s.body.State != nil {
		payload, s.bodySent = movewire.AppendBody(payload, s.body), true
	}
	return payload
}
