package gameserver

import (
	"container/heap"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// TickInterval is the time between two ticks of a room: 50 ms.
const TickInterval = wire.TickInterval

// Timer is a call that a room will make later.
type Timer struct {
	due      time.Time
	interval time.Duration
	order    int64
	call     func()
	// queue is nil once the timer is out of it, and index is its place there.
	queue *timerQueue
	index int
}

// Stop cancels the timer. It is safe on a timer that is nil or has already run.
func (t *Timer) Stop() {
	if t != nil && t.queue != nil {
		heap.Remove(t.queue, t.index)
	}
}

// After calls call once, on the first later tick at which the wait is over.
func (r *Room) After(wait time.Duration, call func()) *Timer {
	return r.timers.add(&Timer{due: r.Now().Add(max(wait, 1)), call: call})
}

// Every calls call at an interval, without drift, and at most once a tick.
// The first call comes after one interval. Rounds that a stall made the room miss are skipped.
func (r *Room) Every(interval time.Duration, call func()) *Timer {
	interval = max(interval, TickInterval)
	return r.timers.add(&Timer{due: r.Now().Add(interval), interval: interval, call: call})
}

type timers struct {
	queue timerQueue
	made  int64
}

func (t *timers) add(timer *Timer) *Timer {
	t.made++
	timer.order = t.made
	if timer.call != nil {
		heap.Push(&t.queue, timer)
	}
	return timer
}

func (t *timers) runDue(now time.Time) {
	for len(t.queue) > 0 && !t.queue[0].due.After(now) {
		timer := t.queue[0]
		if timer.interval > 0 {
			timer.due = timer.due.Add(now.Sub(timer.due).Truncate(timer.interval) + timer.interval)
			heap.Fix(&t.queue, 0)
		} else {
			heap.Pop(&t.queue)
		}
		timer.call()
	}
}

type timerQueue []*Timer

func (q timerQueue) Len() int { return len(q) }

func (q timerQueue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q timerQueue) Less(i, j int) bool {
	if q[i].due.Equal(q[j].due) {
		return q[i].order < q[j].order
	}
	return q[i].due.Before(q[j].due)
}

func (q *timerQueue) Push(item any) {
	timer, _ := item.(*Timer)
	timer.queue, timer.index = q, len(*q)
	*q = append(*q, timer)
}

func (q *timerQueue) Pop() any {
	last := (*q)[len(*q)-1]
	last.queue, (*q)[last.index] = nil, nil
	*q = (*q)[:last.index]
	return last
}
