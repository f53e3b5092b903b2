package replica

import (
	"math"

	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// HistoryTicks is how far back a body's drawn path is kept: 2 s.
const HistoryTicks = 2 * wire.TicksPerSecond

// history is the lines that clients were sent, oldest first.
type history []pastLine

type pastLine struct {
	wire.Line
	jumped bool
}

func (h *history) add(line wire.Line, jumped bool) {
	lines := *h
	if len(lines) == cap(lines) {
		expired := 0
		for expired+1 < len(lines) && lines[expired+1].Tick <= line.Tick-HistoryTicks {
			expired++
		}
		lines = lines[:copy(lines, lines[expired:])]
	}
	lines = append(lines, pastLine{line, jumped})
	*h = lines
}

// inForce returns the line that held at a tick, or the oldest one kept.
func (h history) inForce(tick int64) pastLine {
	index := len(h) - 1
	for index > 0 && h[index].Tick > tick {
		index--
	}
	return h[index]
}

// DrawnAt returns where a client drew the body at a time, in ticks, if the
// newest snapshot that it had was that of the tick known.
func (b *Body) DrawnAt(time float64, known int64) geom.Vec {
	if len(b.past) == 0 {
		return b.position
	}
	space := b.world.space
	time = max(time, float64(b.past[0].Tick))
	tick := int64(math.Floor(time))
	from, to := b.past.inForce(min(tick, known)), b.past.inForce(min(tick+1, known))
	if to.jumped {
		to = from
	}
	return space.At(from.Line, tick).Lerp(space.At(to.Line, tick+1), time-float64(tick))
}
