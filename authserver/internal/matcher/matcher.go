// Package matcher decides who plays with whom. It knows no database and no clock.
//
//	for _, match := range matcher.Pass(rules, tickets, openings) { ... }
//
// Each ticket, oldest first, looks at a bounded number of its neighbours in rating.
// So a pass costs n log n, whether all tickets match or none does.
package matcher

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Ticket is a player or a party that waits.
type Ticket struct {
	Players int
	// Rating is the players' mean.
	Rating float64
	// Waited is in seconds.
	Waited float64
}

// Opening is a running match that wants replacements.
type Opening struct {
	// Free counts the free seats of each team.
	Free           []int
	Rating, Waited float64
	// Refuses reports whether a ticket, by its index, must be kept out.
	Refuses func(ticket int) bool
}

// NewMatch is the Opening of a Match that needs a new room.
const NewMatch = -1

// Match lists the tickets of each team, by their indexes.
type Match struct {
	Teams [][]int
	// Opening is the index of the running match that they join, or NewMatch.
	Opening int
}

// Pass matches the tickets of one pool, which come oldest first. Running matches are filled before new ones are made.
func Pass(rules service.MatchRules, tickets []Ticket, openings []Opening) (matches []Match) {
	p := newPool(rules, tickets)
	for index, opening := range openings {
		if teams := p.refill(opening); teams != nil {
			matches = append(matches, Match{teams, index})
		}
	}
	for index, ticket := range tickets {
		if ticket.Players > rules.TeamSize || p.isTaken(index) {
			continue
		}
		if teams := p.matchFor(p.entryOf(index)); teams != nil {
			matches = append(matches, Match{p.take(balance(rules, teams, p.leastSize(index))), NewMatch})
		}
	}
	return matches
}

// window is how far from its own rating a side accepts another.
func window(rules service.MatchRules, waited float64) float64 {
	grown := rules.RatingWindow + rules.WindowGrowth*max(waited, 0)
	if rules.MaxWindow > 0 {
		return min(grown, rules.MaxWindow)
	}
	return grown
}

func (p *pool) mayStartShort(ticket int) bool {
	return p.rules.ShortAfter > 0 && p.tickets[ticket].Waited >= p.rules.ShortAfter
}

func (p *pool) leastSize(ticket int) int {
	if p.mayStartShort(ticket) {
		return p.rules.MinTeamSize
	}
	return p.rules.TeamSize
}

// sweeps bounds the second tries of one ticket.
const sweeps = 4

// matchFor returns teams that hold the ticket, and in which every two tickets accept each other.
func (p *pool) matchFor(own entry) [][]entry {
	need := p.rules.Teams * p.rules.TeamSize
	if p.mayStartShort(own.index) {
		need = p.rules.MinTeams * p.rules.MinTeamSize
	}
	near := p.near(own, func(other int) bool { return other == own.index })
	if p.seatable(near)+own.players < need {
		return nil
	}
	slices.SortFunc(near, byAge)
	p.group = append(p.group[:0], own)
	group, spread := p.group, spanOf(own)
	for _, other := range near {
		if wider := spread.with(other); wider.suitsAll() {
			group, spread = append(group, other), wider
		}
	}
	p.group = group
	if teams := p.pack(group, need); teams != nil || len(group) > len(near) {
		return teams
	}
	// An old ticket on one side may have shut out all those on the other. Any match
	// has a lowest rating, so it is enough for each ticket to try being that.
	highest := p.ratings[:0]
	for _, other := range near {
		if other.rating >= own.rating {
			highest = append(highest, other.rating)
		}
	}
	p.ratings = highest
	slices.Sort(highest)
	least := min(max((need+len(p.bySize)-1)/len(p.bySize)-2, 0), len(highest))
	highest = slices.Compact(highest[least:])
	for _, high := range highest[:min(len(highest), sweeps*len(p.bySize))] {
		group = group[:1]
		for _, other := range near {
			if other.rating >= own.rating && other.rating <= high && high-other.rating <= other.window {
				group = append(group, other)
			}
		}
		p.group = group
		if teams := p.pack(group, need); teams != nil {
			return teams
		}
	}
	return nil
}

// refill gives the oldest tickets that suit a running match to its smallest teams.
func (p *pool) refill(opening Opening) [][]int {
	near := p.near(entry{rating: opening.Rating, window: window(p.rules, opening.Waited)}, opening.Refuses)
	slices.SortFunc(near, byAge)
	free, teams, found := slices.Clone(opening.Free), make([][]entry, len(opening.Free)), false
	for _, other := range near {
		if team := slices.Index(free, slices.Max(free)); other.players <= free[team] {
			teams[team], found = append(teams[team], other), true
			free[team] -= other.players
		}
	}
	if !found {
		return nil
	}
	return p.take(teams)
}

// span is the ratings of some tickets, and the ratings that all of them accept.
type span struct{ low, high, least, most float64 }

func spanOf(e entry) span { return span{e.rating, e.rating, e.rating - e.window, e.rating + e.window} }

func (s span) with(e entry) span {
	return span{min(s.low, e.rating), max(s.high, e.rating), max(s.least, e.rating-e.window), min(s.most, e.rating+e.window)}
}

func (s span) suitsAll() bool { return s.low >= s.least && s.high <= s.most }
