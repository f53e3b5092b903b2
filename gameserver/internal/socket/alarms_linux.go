package socket

import "time"

type alarm struct {
	due  time.Time
	ring func()
}

// RingInPass has ring called in the first pass after a wait, which costs no wake-up of its own.
// It replaces the socket's earlier alarm. It reports false if the socket is not read in batches.
func (s *Socket) RingInPass(wait time.Duration, ring func()) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.direct == nil || s.direct.owner == nil {
		return false
	}
	b := s.direct.owner
	b.mu.Lock()
	defer b.mu.Unlock()
	b.alarms[s] = alarm{time.Now().Add(wait), ring}
	return true
}

// takeAlarms appends those that are due.
func (b *batch) takeAlarms(due []alarm) []alarm {
	now := time.Now()
	b.mu.Lock()
	defer b.mu.Unlock()
	for s, alarm := range b.alarms {
		if !alarm.due.After(now) {
			due = append(due, alarm)
			delete(b.alarms, s)
		}
	}
	return due
}
