package step

// Space is a geometry as one room has it, with its doors and tracks.
// It keeps scratch space, so one goroutine uses it at a time.
type Space struct {
	*Geometry
	// Timelines and Runs go with Doors and Tracks, by index.
	Timelines []Timeline
	Runs      []Run

	probe Probe
	near  []nearWall
}

// Probe is a box, and the moment at which it meets the walls.
type Probe struct {
	Half Point
	Step int64
	// SolidOnly leaves out one-way walls.
	SolidOnly bool
	// Doubt, if not zero, leaves out lifts, and the doors that were open in so many steps before.
	Doubt int64
}

type nearWall struct {
	index, shape int32
	part         Part
	corner       Point
	// slack is how deep a box may be in the wall and still rest against it.
	slack int64
}

// NewSpace returns a geometry as it is when a room starts.
func NewSpace(geometry *Geometry) *Space {
	s := &Space{Geometry: geometry}
	for _, door := range geometry.Doors {
		s.Timelines = append(s.Timelines, Timeline{Solid: door.Solid})
	}
	for _, track := range geometry.Tracks {
		run := Run{}
		if track.Running {
			run.Stop = Never
		}
		s.Runs = append(s.Runs, run)
	}
	return s
}

func (s *Space) liftOffset(part Part, number int64) Point {
	track := &s.Tracks[part.lift()]
	x, y, _ := track.Place(s.Runs[part.lift()], Time(number))
	return Point{x - track.Points[0][0], y - track.Points[0][1]}
}

// liftMove returns how far a lift moves in the probe's step. A jump back to the start of its track counts as nothing.
func (s *Space) liftMove(part Part) Point {
	move := s.liftOffset(part, s.probe.Step).Minus(s.liftOffset(part, s.probe.Step-1))
	if move.span() > MaxSpeed {
		return Point{}
	}
	return move
}

// gather notes the walls that the probe can meet within reach of a place, and
// reports whether a door or lift is among them.
func (s *Space) gather(at Point, reach int64) (changing bool) {
	extent := s.probe.Half.Plus(Point{reach, reach})
	low, high := at.Minus(extent), at.Plus(extent)
	first, last := s.grid.cellAt(low), s.grid.cellAt(high)
	s.near = s.near[:0]
	for row := first.Y; row <= last.Y; row++ {
		cells := row * s.grid.columns
		for _, index := range s.grid.entries[s.grid.starts[cells+first.X]:s.grid.starts[cells+last.X+1]] {
			wall := &s.walls[index]
			var offset Point
			if wall.Part < 0 {
				offset = s.liftOffset(wall.Part, s.probe.Step)
			}
			corner := offset.Plus(Point{int64(wall.MinX), int64(wall.MinY)})
			if corner.X > high.X || corner.Y > high.Y || int64(wall.MaxX)+offset.X < low.X || int64(wall.MaxY)+offset.Y < low.Y {
				continue
			}
			if !s.counts(wall) || s.isNear(index) {
				continue
			}
			slack := int64(Skin)
			if wall.Part < 0 {
				slack += s.liftMove(wall.Part).span()
			}
			s.near = append(s.near, nearWall{index, wall.Shape, wall.Part, corner, slack})
			changing = changing || wall.Part != 0
		}
	}
	return changing
}

func (s *Space) counts(wall *packedWall) bool {
	switch {
	case s.probe.SolidOnly && s.upOf(wall.Shape) != Point{}:
		return false
	case wall.Part > 0:
		return s.Timelines[wall.Part.door()].solidThroughout(s.probe.Step-s.probe.Doubt, s.probe.Step)
	default:
		return wall.Part == 0 || s.probe.Doubt == 0
	}
}

func (s *Space) isNear(index int32) bool {
	for i := range s.near {
		if s.near[i].index == index {
			return true
		}
	}
	return false
}

func (g *Geometry) upOf(shape int32) Point {
	return Point{int64(g.shapes[shape+1]), int64(g.shapes[shape+2])}
}

func (g *Geometry) planesOf(shape int32) []int32 {
	return g.shapes[shape+shapeHeader:][:g.shapes[shape]*planeSize]
}
