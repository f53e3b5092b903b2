package step

const (
	maxSlides = 4
	// stuckDepth is more than rounding can put a box into a wall.
	stuckDepth = 4
	// An escape is sought in so many strides, in each direction.
	escapeStride  = 4 * Unit
	escapeStrides = 32
)

var escapeDirections = [...]Point{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}

// approach returns how much of a move can be made before a wall. Rounding takes
// that part off the line, which in a wedge would creep into the other wall, so it is swept too.
func (s *Space) approach(at, move Point) (made Point, met contact, hit bool) {
	met, hit = s.sweep(at, move, false)
	made = move.scaled(met.share, whole)
	if made != (Point{}) && move.X != 0 && move.Y != 0 {
		if other, grazed := s.sweep(at, made, false); grazed {
			return Point{}, other, true
		}
	}
	return made, met, hit
}

// slide moves the probe among the gathered walls, along those that it meets.
// It returns the new place and what is left of a velocity.
func (s *Space) slide(at, move, velocity Point) (Point, Point) {
	wanted := move
	for range maxSlides {
		if move == (Point{}) {
			break
		}
		made, met, hit := s.approach(at, move)
		if !hit {
			return at.Plus(move), velocity
		}
		at, move = at.Plus(made), move.Minus(made).along(met.normal)
		if velocity.dot(met.normal) < 0 {
			velocity = velocity.along(met.normal)
		}
		if move.dot(wanted) < 0 { // a corner would turn it back
			move, velocity = Point{}, Point{}
		}
		move = move.Plus(met.normal.scaled(met.lift, normalOne))
	}
	return at, velocity
}

// escape returns the nearest free place straight up, down or to a side, or
// the same place if there is none. With guarded, no fixed wall may be on the way.
func (s *Space) escape(at Point, guarded bool) Point {
	for distance := int64(escapeStride); distance <= escapeStrides*escapeStride; distance += escapeStride {
		s.gather(at, distance)
		for _, direction := range escapeDirections {
			move := direction.scaled(distance, 1)
			if guarded {
				if met, hit := s.sweep(at, move, true); hit {
					move = move.scaled(met.share, whole)
				}
			}
			if free := at.Plus(move); !s.inside(free, 0) {
				back := direction.scaled(-escapeStride, 1)
				if met, hit := s.sweep(free, back, false); hit {
					return free.Plus(back.scaled(met.share, whole))
				}
				return free
			}
		}
	}
	return at
}

// prepare gathers the walls within reach, after moving out of any door or lift that closed on the probe.
func (s *Space) prepare(at Point, reach int64) Point {
	if s.gather(at, reach) && s.inside(at, stuckDepth) {
		at = s.escape(at, true)
		s.gather(at, reach)
	}
	return at
}
