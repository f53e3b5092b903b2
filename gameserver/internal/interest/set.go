// Package interest finds what is near a point, and holds sets of entity slots.
//
//	grid.Put(slot, position)
//	grid.Mark(eye, viewDistance, slack, known, visible)
package interest

// Set is a set of slots, one bit each.
type Set []uint64

// WordBits is how many slots one word of a Set holds.
const WordBits = 64

// Grow returns the set with room for slots below count.
func (s Set) Grow(count int) Set {
	for len(s)*WordBits < count {
		s = append(s, 0)
	}
	return s
}

// Add puts a slot in the set.
func (s Set) Add(slot uint16) { s[slot/WordBits] |= 1 << (slot % WordBits) }

// Remove takes a slot out of the set.
func (s Set) Remove(slot uint16) { s[slot/WordBits] &^= 1 << (slot % WordBits) }

// Has reports whether a slot is in the set.
func (s Set) Has(slot uint16) bool { return s[slot/WordBits]&(1<<(slot%WordBits)) != 0 }
