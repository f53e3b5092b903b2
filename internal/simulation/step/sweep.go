package step

import "math"

// contact is where a sweep met a wall.
type contact struct {
	// share is how much of the move can be made, out of whole.
	share  int64
	normal Point
	// lift is how far to move along the normal to be a skin away.
	lift int64
	part Part
}

// clearance returns a plane's normal, and how far the probe is outside it, times normalOne.
func (s *Space) clearance(plane []int32, fromCorner Point) (Point, int64) {
	normal := Point{int64(plane[0]), int64(plane[1])}
	grown := int64(plane[2])*normalOne + abs(normal.X)*s.probe.Half.X + abs(normal.Y)*s.probe.Half.Y
	return normal, normal.dot(fromCorner) - grown
}

// inside reports whether the probe is more than depth into a gathered wall that is not one-way.
func (s *Space) inside(at Point, depth int64) bool {
walls:
	for i := range s.near {
		wall := &s.near[i]
		if s.upOf(wall.shape) != (Point{}) {
			continue
		}
		for planes := s.planesOf(wall.shape); len(planes) > 0; planes = planes[planeSize:] {
			if _, gap := s.clearance(planes, at.Minus(wall.corner)); gap >= -depth*normalOne {
				continue walls
			}
		}
		return true
	}
	return false
}

// sweep finds the first gathered wall in the way of a move. A wall that the
// probe is deep inside does not hold it, so nothing is ever trapped.
func (s *Space) sweep(from, move Point, fixedOnly bool) (first contact, hit bool) {
	earliest := int64(math.MaxInt64)
	for i := range s.near {
		if wall := &s.near[i]; !fixedOnly || wall.part == 0 {
			if met, rank, ok := s.meet(wall, from, move); ok && rank < earliest {
				first, earliest, hit = met, rank, true
			}
		}
	}
	return first, hit
}

// meet clips a move against one wall. Of two walls met at once, a face ranks
// before a corner, which is only the seam between two tiles.
func (s *Space) meet(wall *nearWall, from, move Point) (met contact, rank int64, ok bool) {
	enter, second, leave := int64(-1), int64(-1), int64(whole)
	faceGap := int64(math.MinInt64)
	var face Point
	for planes := s.planesOf(wall.shape); len(planes) > 0; planes = planes[planeSize:] {
		normal, gap := s.clearance(planes, from.Minus(wall.corner))
		change := normal.dot(move)
		if gap < 0 {
			if enter < 0 && gap > faceGap {
				face, faceGap = normal, gap
			}
			if gap+change > 0 {
				leave = min(leave, -gap*whole/change)
			}
			continue
		}
		if gap+change >= 0 {
			return met, 0, false
		}
		crossing := gap * whole / -change
		second = max(second, min(enter, crossing))
		if crossing > enter {
			enter, face, faceGap = crossing, normal, gap
		}
	}
	approach := -face.dot(move)
	if enter >= leave || approach <= 0 || faceGap < -wall.slack*normalOne {
		return met, 0, false
	}
	if up := s.upOf(wall.shape); up != (Point{}) && face.dot(up) < normalOne*normalOne/4 {
		return met, 0, false
	}
	beyondSkin := faceGap - Skin*normalOne
	met = contact{max(beyondSkin, 0) * whole / approach, face, max(-beyondSkin, 0) / normalOne, wall.part}
	return met, enter*2*whole + second, true
}
