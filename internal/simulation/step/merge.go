package step

import (
	"iter"
	"slices"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// mergedWalls yields a level's fixed walls, with solid boxes that share a whole side made one.
// They cover just the same ground. Clients get the result, so they need know nothing of it.
func mergedWalls(source *level.Level) iter.Seq[Wall] {
	type outline struct {
		Wall
		bounds   box
		solidBox bool
	}
	return func(yield func(Wall) bool) {
		m := merger{yield: yield}
		outlines := map[*level.Shape]*outline{}
		for shape, at := range source.FixedShapes() {
			known := outlines[shape]
			if known == nil {
				wall := wallOf(shape, geom.Vec{}, 0)
				known = &outline{wall, boundsOf(wall.Points), isSolidBox(wall)}
				if at != (level.Point{}) { // Only a tile's shape comes again.
					outlines[shape] = known
				}
			}
			if offset := PointOf(at.Vec()); known.solidBox {
				m.add(rectangle{known.bounds.low().Plus(offset), known.bounds.high().Plus(offset)}, offset.Y)
			} else {
				m.emit(known.Up, offset, known.Points...)
			}
			if m.stopped {
				return
			}
		}
		m.endRun()
		m.endRow()
		m.endRow()
	}
}

func isSolidBox(wall Wall) bool {
	bounds := boundsOf(wall.Points)
	return wall.Up == Point{} && len(wall.Points) == 4 &&
		!slices.ContainsFunc(Box(bounds.low(), bounds.high()).Points, func(corner Point) bool { return !slices.Contains(wall.Points, corner) })
}

type rectangle struct{ low, high Point }

// merger joins boxes that come row by row, from left to right. In any other order they merely stay apart.
type merger struct {
	yield   func(Wall) bool
	stopped bool
	points  []Point

	rowY int64
	// run grows to the right. Those of above, from the last row, may still grow down into row.
	run        rectangle
	running    bool
	above, row []rectangle
}

func (m *merger) add(next rectangle, rowY int64) {
	if m.running && rowY == m.rowY && next.low == (Point{m.run.high.X, m.run.low.Y}) && next.high.Y == m.run.high.Y {
		m.run.high = next.high
		return
	}
	if m.endRun(); rowY != m.rowY {
		m.endRow()
	}
	m.run, m.running, m.rowY = next, true, rowY
}

func (m *merger) endRun() {
	if !m.running {
		return
	}
	for len(m.above) > 0 && m.above[0].low.X <= m.run.low.X {
		if over := m.above[0]; over.low.X == m.run.low.X && over.high == (Point{m.run.high.X, m.run.low.Y}) {
			m.run.low = over.low
		} else {
			m.emitBox(over)
		}
		m.above = m.above[1:]
	}
	m.row, m.running = append(m.row, m.run), false
}

func (m *merger) endRow() {
	for _, done := range m.above {
		m.emitBox(done)
	}
	m.above, m.row = m.row, make([]rectangle, 0, len(m.row))
}

func (m *merger) emitBox(r rectangle) {
	m.emit(Point{}, Point{}, r.low, Point{r.high.X, r.low.Y}, r.high, Point{r.low.X, r.high.Y})
}

func (m *merger) emit(up, offset Point, points ...Point) {
	m.points = m.points[:0]
	for _, point := range points {
		m.points = append(m.points, point.Plus(offset))
	}
	m.stopped = m.stopped || !m.yield(Wall{Points: m.points, Up: up})
}
