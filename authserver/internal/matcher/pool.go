package matcher

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// spare is how many neighbours of each size a ticket looks at, beyond twice what a match can use.
const spare = 8

type entry struct {
	rating, window float64
	index, players int
}

func byAge(a, b entry) int { return a.index - b.index }

// pool is the tickets of one pass.
type pool struct {
	rules   service.MatchRules
	tickets []Ticket
	// bySize has a row for each size of party, from 1, so that a crowd of one size hides no other.
	bySize []row
	// places holds where each ticket is in its row.
	places []int32

	// Scratch space, reused from ticket to ticket.
	found, group, rest []entry
	ratings            []float64
	sums               []uint64
}

// row is entries in the order of rating, and then of age. Its first and last are blanks that are never taken.
type row struct {
	entries []entry
	// up and down lead past taken entries, as in a disjoint-set forest.
	up, down []int32
}

func newPool(rules service.MatchRules, tickets []Ticket) *pool {
	p := &pool{rules: rules, tickets: tickets, places: make([]int32, len(tickets))}
	var counts []int
	for _, ticket := range tickets {
		if ticket.Players <= rules.TeamSize {
			counts = append(counts, make([]int, max(ticket.Players-len(counts), 0))...)
			counts[ticket.Players-1]++
		}
	}
	for _, count := range counts {
		p.bySize = append(p.bySize, row{make([]entry, 1, count+2), make([]int32, count+2), make([]int32, count+2)})
	}
	for index, ticket := range tickets {
		if ticket.Players <= rules.TeamSize {
			r := &p.bySize[ticket.Players-1]
			r.entries = append(r.entries, p.entryOf(index))
		}
	}
	for size := range p.bySize {
		r := &p.bySize[size]
		slices.SortFunc(r.entries[1:], func(a, b entry) int { return cmp.Or(cmp.Compare(a.rating, b.rating), byAge(a, b)) })
		for at, e := range r.entries[1:] {
			p.places[e.index] = int32(at + 1)
		}
		r.entries = append(r.entries, entry{})
		for at := range r.entries {
			r.up[at], r.down[at] = int32(at), int32(at)
		}
	}
	return p
}

func (p *pool) entryOf(index int) entry {
	ticket := p.tickets[index]
	return entry{ticket.Rating, window(p.rules, ticket.Waited), index, ticket.Players}
}

func (p *pool) isTaken(index int) bool {
	return p.bySize[p.tickets[index].Players-1].up[p.places[index]] != p.places[index]
}

// take removes the teams' tickets from the pool, and returns their indexes.
func (p *pool) take(teams [][]entry) [][]int {
	indexes := make([][]int, len(teams))
	for team, members := range teams {
		for _, e := range members {
			r, at := p.bySize[e.players-1], p.places[e.index]
			r.up[at], r.down[at] = at+1, at-1
			indexes[team] = append(indexes[team], e.index)
		}
	}
	return indexes
}

// nextFree follows links from a place to the first that is not taken, and shortens them on the way.
func nextFree(links []int32, at int32) int32 {
	for links[at] != at {
		links[at] = links[links[at]]
		at = links[at]
	}
	return at
}

// fit is how many parties of a size one match can hold.
func (p *pool) fit(size int) int { return p.rules.Teams * (p.rules.TeamSize / size) }

// near returns the nearest free tickets that accept own, and that it accepts, in the order of size. The next call reuses the list.
func (p *pool) near(own entry, skip func(ticket int) bool) []entry {
	found := p.found[:0]
	for size, r := range p.bySize {
		last := int32(len(r.entries) - 1)
		start, _ := slices.BinarySearchFunc(r.entries[1:last], own.rating, func(e entry, rating float64) int { return cmp.Compare(e.rating, rating) })
		below, above := nextFree(r.down, int32(start)), nextFree(r.up, int32(start+1))
		for looks := 2*p.fit(size+1) + spare; looks > 0 && (below > 0 || above < last); looks-- {
			var other entry
			if below == 0 || above < last && r.entries[above].rating-own.rating <= own.rating-r.entries[below].rating {
				other, above = r.entries[above], nextFree(r.up, above+1)
			} else {
				other, below = r.entries[below], nextFree(r.down, below-1)
			}
			gap := max(other.rating-own.rating, own.rating-other.rating)
			if gap > own.window {
				break
			}
			if gap <= other.window && !skip(other.index) {
				found = append(found, other)
			}
		}
	}
	p.found = found
	return found
}

// seatable is the most players of a list from near that one match could hold.
func (p *pool) seatable(near []entry) (players int) {
	size, left := 0, 0
	for _, e := range near {
		if e.players != size {
			size, left = e.players, p.fit(e.players)
		}
		if left--; left >= 0 {
			players += size
		}
	}
	return players
}
