package quota

import "sync"

// Slots limits how many things each key holds at once. A nil Slots allows everything.
type Slots struct {
	most int

	mu    sync.Mutex
	taken map[string]int
}

// NewSlots allows each key most things at once.
func NewSlots(most int) *Slots { return &Slots{most: most, taken: map[string]int{}} }

// Take reports whether key had a free slot, which it must then Release.
func (s *Slots) Take(key string) bool {
	if s == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key] >= s.most {
		return false
	}
	s.taken[key]++
	return true
}

// Release frees a slot.
func (s *Slots) Release(key string) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key]--; s.taken[key] == 0 {
		delete(s.taken, key)
	}
}
