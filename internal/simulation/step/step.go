package step

// Input is a player's intent for one step. Each axis is from -FullTilt to FullTilt.
type Input struct {
	X, Y int8
	// Jump is whether the jump button is held.
	Jump bool
}

// State is all that a step needs to know of a player.
type State struct {
	Position, Velocity Point
	// Push is a velocity that fades by itself, whatever the player holds.
	Push Point
	// Speed and JumpSpeed are the player's own.
	Speed, JumpSpeed int64
	// Coyote and Buffer count down the steps in which a jump may still happen:
	// after leaving the floor, and after the press.
	Coyote, Buffer int64
	AirJumps       int64
	// Floor is what the player stands on, if OnFloor.
	Floor   Part
	OnFloor bool
	// Rising is whether letting go of the button would cut a jump short.
	Rising   bool
	JumpHeld bool
	// Frozen players have no say, but fall, ride and are pushed.
	Frozen bool
}

const (
	// A push keeps pushKept of pushWhole each step.
	pushKept, pushWhole = 7, 8
	// tiltScale keeps the length of a diagonal input accurate.
	tiltScale = 256
)

// Step moves one player by one input, against the level as it is in that step.
func (s *Space) Step(state *State, input Input, number int64) {
	if state.Frozen {
		input = Input{}
	}
	offset := s.useBody(number)
	if s.Tuning.Platformer {
		state.Position = s.runAndJump(state, state.Position.Plus(offset), input).Minus(offset)
	} else {
		state.Position = s.walk(state, state.Position.Plus(offset), input).Minus(offset)
	}
	state.Push = state.Push.scaled(pushKept, pushWhole)
}

// useBody makes the player's body the probe, and returns its offset.
func (s *Space) useBody(number int64) Point {
	s.probe = Probe{Half: Point{s.Tuning.HalfWidth - Skin, s.Tuning.HalfHeight - Skin}, Step: number}
	return Point{s.Tuning.OffsetX, s.Tuning.OffsetY}
}

func (s *Space) walk(state *State, centre Point, input Input) Point {
	tilt := Point{int64(input.X), int64(input.Y)}
	length := max(root(tilt.dot(tilt)*tiltScale*tiltScale), FullTilt*tiltScale)
	change := tilt.scaled(state.Speed*tiltScale, length).Minus(state.Velocity)
	rate := s.Tuning.Acceleration
	if tilt == (Point{}) {
		rate = s.Tuning.Friction
	}
	if size := root(change.dot(change)); size > rate {
		change = change.scaled(rate, size)
	}
	state.Velocity = state.Velocity.Plus(change)
	move := state.Velocity.Plus(state.Push)
	centre = s.prepare(centre, move.span()+Unit)
	centre, state.Velocity = s.slide(centre, move, state.Velocity)
	return centre
}

// Shove adds to a player's velocity, in units a step.
func (s *Space) Shove(state *State, by Point) {
	bounded := func(n int64) int64 { return max(-MaxSpeed, min(MaxSpeed, n)) }
	state.Push.X = bounded(state.Push.X + by.X)
	if !s.Tuning.Platformer {
		state.Push.Y = bounded(state.Push.Y + by.Y)
	} else if by.Y != 0 {
		state.Velocity.Y = bounded(state.Velocity.Y + by.Y)
		state.OnFloor, state.Floor, state.Rising, state.Coyote = false, 0, false, 0
	}
}
