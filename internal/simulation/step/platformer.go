package step

// floorSnap is how far down a floor is followed, beyond what a slope explains.
const floorSnap = 2 * Unit

func (s *Space) isFloor(normal Point) bool {
	return normal.Y < 0 && abs(normal.X)*Unit <= -normal.Y*s.Tuning.Slope
}

func (s *Space) runAndJump(state *State, centre Point, input Input) Point {
	if state.Floor < 0 {
		carried := s.liftMove(state.Floor)
		s.gather(centre, carried.span()+Unit)
		centre, _ = s.slide(centre, carried, Point{})
	}
	rate, friction := s.Tuning.AirAcceleration, s.Tuning.AirFriction
	if state.OnFloor {
		rate, friction = s.Tuning.Acceleration, s.Tuning.Friction
	}
	if input.X == 0 {
		rate = friction
	}
	wanted := int64(input.X) * state.Speed / FullTilt
	state.Velocity.X += max(-rate, min(rate, wanted-state.Velocity.X))
	s.jump(state, input.Jump)

	across := state.Velocity.X + state.Push.X
	rise := abs(across) * s.Tuning.Slope / Unit
	centre = s.prepare(centre, abs(across)+2*rise+abs(state.Velocity.Y)+s.Tuning.Gravity+2*floorSnap)
	if state.OnFloor {
		height := centre.Y
		centre = s.travel(state, centre, Point{across, 0})
		down := Point{0, max(height-centre.Y, 0) + rise + floorSnap}
		if met, hit := s.sweep(centre, down, false); hit && s.isFloor(met.normal) {
			state.Floor = min(met.part, 0)
			return centre.Plus(down.scaled(met.share, whole))
		}
		state.OnFloor, state.Floor, across = false, 0, 0
	}
	state.Velocity.Y = min(state.Velocity.Y+s.Tuning.Gravity, s.Tuning.MaxFall)
	return s.travel(state, centre, Point{across, state.Velocity.Y})
}

func (s *Space) jump(state *State, held bool) {
	pressed := held && !state.JumpHeld
	state.JumpHeld = held
	state.Coyote, state.Buffer = max(state.Coyote-1, 0), max(state.Buffer-1, 0)
	if pressed {
		state.Buffer = s.Tuning.BufferSteps + 1
	}
	if state.OnFloor {
		state.Coyote, state.AirJumps = s.Tuning.CoyoteSteps+1, s.Tuning.AirJumps
	}
	if state.Buffer > 0 && state.Coyote > 0 || pressed && state.AirJumps > 0 {
		if state.Coyote == 0 {
			state.AirJumps--
		}
		state.Velocity.Y = -state.JumpSpeed
		state.Coyote, state.Buffer, state.OnFloor, state.Floor, state.Rising = 0, 0, false, 0, true
	}
	if state.Velocity.Y >= 0 {
		state.Rising = false
	} else if state.Rising && !held {
		state.Velocity.Y = state.Velocity.Y * s.Tuning.JumpCut / Unit
		state.Rising = false
	}
}

// travel is slide with a sense of up: a floor is walked at full speed and
// never slid down, and a steep slope is never climbed.
func (s *Space) travel(state *State, at, move Point) Point {
	var previous, fromLeft, fromRight Point
	metFloor := false
	for range maxSlides {
		if move == (Point{}) {
			break
		}
		made, met, hit := s.approach(at, move)
		if !hit {
			return at.Plus(move)
		}
		at, move = at.Plus(made), move.Minus(made)
		normal, slid := met.normal, move.along(met.normal)
		switch {
		case s.isFloor(normal):
			move.Y, metFloor = -move.X*normal.X/normal.Y, true
			if state.Velocity.Y >= 0 {
				state.Velocity.Y, state.OnFloor, state.Floor = 0, true, min(met.part, 0)
			}
		case state.OnFloor && normal.Y > 0 && !metFloor: // the floor may fall away under a low ceiling
			move = slid
		case state.OnFloor:
			move, state.Velocity.X = Point{}, 0
		case normal.Y < 0 && slid.Y < min(move.Y, 0):
			move.X, state.Velocity.X = 0, 0
		case previous.dot(normal) < 0 && previous.dot(slid) < 0: // the end of a sharp wedge
			move, state.Velocity = Point{}, Point{}
		default:
			move = slid
			if state.Velocity.dot(normal) < 0 {
				state.Velocity = state.Velocity.along(normal)
			}
		}
		if previous = normal; normal.X > 0 {
			fromLeft = normal
		} else if normal.X < 0 {
			fromRight = normal
		}
		// Two walls that close in below hold a player as a floor does, or there would be no way out.
		if !state.OnFloor && state.Velocity.Y >= 0 && fromRight.Y*fromLeft.X < fromLeft.Y*fromRight.X {
			state.Velocity, state.OnFloor = Point{}, true
			break
		}
		move = move.Plus(normal.scaled(met.lift, normalOne))
	}
	return at
}
