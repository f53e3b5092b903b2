package session

import (
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// windowSize is how many snapshots may be unacknowledged: two seconds' worth.
// TCP's buffers would hide a stall for minutes.
const windowSize = 2 * wire.TicksPerSecond

// window is a ring of the ticks of the snapshots that the client has not acknowledged.
type window struct {
	ticks         [windowSize]int64
	oldest, count int
	newest        int64
	// stalledAt is the server time since which the client has been behind, or zero.
	stalledAt int64
}

func (w *window) add(tick int64) {
	if w.count == windowSize {
		w.dropOldest()
	}
	w.ticks[(w.oldest+w.count)%windowSize] = tick
	w.count, w.newest = w.count+1, tick
}

func (w *window) dropOldest() { w.oldest, w.count = (w.oldest+1)%windowSize, w.count-1 }

func (w *window) acknowledge(low uint16) *fault.Error {
	tick := w.newest + int64(int16(low-uint16(w.newest)))
	if tick > w.newest {
		return fault.BadFrame.New("the client acknowledges tick %d, and was sent %d", tick, w.newest)
	}
	for w.count > 0 && w.ticks[w.oldest] <= tick {
		w.dropOldest()
	}
	return nil
}

// Behind implements seat.Conn. It also ends a client that stays behind.
func (s *Session) Behind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := &s.window
	if s.streaming() && w.count < windowSize && !s.socket.congested() {
		w.stalledAt = 0
		return false
	}
	s.hub.metrics.skipped.Inc()
	if s.streaming() {
		now, limit := s.hub.config.Clock.Now(), s.hub.config.StallTimeout
		if w.stalledAt == 0 {
			w.stalledAt = now
		}
		if time.Duration(now-w.stalledAt)*time.Microsecond >= limit {
			s.giveUp(fault.TooSlow.New("the client took no snapshot for %v; it must read, and acknowledge what it reads", limit))
		}
	}
	return true
}
