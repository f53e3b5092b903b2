package inspect

import (
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

const secondsKept = 120

// Ticks remembers how long ticks took in the last two minutes. Its zero value
// is ready, and safe for concurrent use.
type Ticks struct {
	mu      sync.Mutex
	seconds [secondsKept]second
}

type second struct {
	unix, ticks, total, worst int64
}

// Add records a tick that has just ended.
func (t *Ticks) Add(now time.Time, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	slot := &t.seconds[now.Unix()%secondsKept]
	if slot.unix != now.Unix() {
		*slot = second{unix: now.Unix()}
	}
	slot.ticks++
	slot.total += took.Microseconds()
	slot.worst = max(slot.worst, took.Microseconds())
}

// Recent returns the seconds that had a tick, oldest first.
func (t *Ticks) Recent(now time.Time) (recent []service.TickSecond) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for ago := int64(secondsKept - 1); ago >= 0; ago-- {
		unix := now.Unix() - ago
		if slot := t.seconds[unix%secondsKept]; slot.unix == unix {
			recent = append(recent, service.TickSecond{Ago: ago, Mean: slot.total / slot.ticks, Worst: slot.worst})
		}
	}
	return recent
}
