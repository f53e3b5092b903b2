package level

import (
	"iter"
	"slices"
)

// maxOpenBoxes bounds the boxes of one row that wait for the next.
const maxOpenBoxes = 1 << 18

// MergedShapes is FixedShapes, with solid boxes that share a whole side made one. They cover
// just the same ground. Each box comes with no offset, and is valid until the next shape.
func (l *Level) MergedShapes() iter.Seq2[*Shape, Point] {
	return func(yield func(*Shape, Point) bool) {
		m := merger{yield: yield, box: Shape{Layer: l.Settings.CollisionMask}}
		var (
			last   *Shape
			bounds rectangle
			isBox  bool
		)
		for shape, at := range l.FixedShapes() {
			if shape != last {
				last = shape
				bounds, isBox = shape.asSolidBox()
			}
			if isBox {
				m.add(rectangle{bounds.low.Add(at), bounds.high.Add(at)}, at.Y)
			} else {
				m.emit(shape, at)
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

type rectangle struct{ low, high Point }

func (r rectangle) corners() [4]Point {
	return [4]Point{r.low, {r.high.X, r.low.Y}, r.high, {r.low.X, r.high.Y}}
}

func (s *Shape) asSolidBox() (bounds rectangle, isBox bool) {
	if len(s.Points) != 4 || s.OneWay != (Point{}) {
		return bounds, false
	}
	a, b := s.Points[0], s.Points[2]
	bounds = rectangle{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
	corners := bounds.corners()
	return bounds, slices.Contains(corners[:], s.Points[1]) && slices.Contains(corners[:], s.Points[3])
}

// merger joins boxes that come row by row, from left to right. In any other order they merely stay apart.
type merger struct {
	yield   func(*Shape, Point) bool
	stopped bool
	box     Shape

	rowY Fixed
	// run grows to the right. Those of above, from the last row, may still grow down into row.
	run        rectangle
	running    bool
	above, row []rectangle
}

func (m *merger) add(next rectangle, rowY Fixed) {
	if m.running && rowY == m.rowY && next.low == (Point{m.run.high.X, m.run.low.Y}) && next.high.Y == m.run.high.Y {
		m.run.high = next.high
		return
	}
	if m.endRun(); rowY != m.rowY || len(m.row) >= maxOpenBoxes {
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
	corners := r.corners()
	m.box.Points = append(m.box.Points[:0], corners[:]...)
	m.emit(&m.box, Point{})
}

func (m *merger) emit(shape *Shape, at Point) { m.stopped = m.stopped || !m.yield(shape, at) }
