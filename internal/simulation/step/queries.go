package step

// stretch is the longest part of a long move that is swept at once.
const stretch = 64 * Unit

// Overlaps reports whether a probe is inside a wall that is not one-way.
func (s *Space) Overlaps(probe Probe, at Point) bool {
	s.probe = probe
	s.gather(at, 0)
	return s.inside(at, 0)
}

// Free returns a place, or the nearest one within 128 px if the probe is inside a wall there.
func (s *Space) Free(probe Probe, at Point) Point {
	if !s.Overlaps(probe, at) {
		return at
	}
	return s.escape(at, false)
}

// Place puts a player at rest at a position, or beside the wall that is there.
func (s *Space) Place(state *State, position Point, number int64) {
	offset := s.useBody(number)
	free := s.Free(s.probe, position.Plus(offset)).Minus(offset)
	*state = State{Position: free, Speed: state.Speed, JumpSpeed: state.JumpSpeed, JumpHeld: state.JumpHeld, Frozen: state.Frozen}
}

// Cast moves a probe in a straight line, and returns where it stops and whether a wall stopped it.
func (s *Space) Cast(probe Probe, from, to Point) (Point, bool) {
	s.probe = probe
	at := from
	for left := to.Minus(from).span()/stretch + 1; left > 0; left-- {
		move := to.Minus(at).scaled(1, left)
		s.gather(at.Plus(move.scaled(1, 2)), max(abs(move.X), abs(move.Y))/2+1)
		if met, hit := s.sweep(at, move, false); hit {
			return at.Plus(move.scaled(met.share, whole)), true
		}
		at = at.Plus(move)
	}
	return at, false
}

// Slide moves a probe along the walls in its way, and returns where it ends.
func (s *Space) Slide(probe Probe, at, move Point) Point {
	s.probe = probe
	for left := move.span()/stretch + 1; left > 0; left-- {
		part := move.scaled(1, left)
		move = move.Minus(part)
		at, _ = s.slide(s.prepare(at, part.span()+Unit), part, Point{})
	}
	return at
}
