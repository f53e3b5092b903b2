package matcher

import (
	"cmp"
	"math/bits"
	"slices"
)

func playersIn(tickets []entry) (players int) {
	for _, e := range tickets {
		players += e.players
	}
	return players
}

// pack makes teams of a group, whose first ticket must play and whose others come oldest first.
// It returns nil if it cannot. A short match is as large and as even as it can be.
func (p *pool) pack(group []entry, need int) [][]entry {
	players := playersIn(group)
	if players < need {
		return nil
	}
	rules, least := p.rules, p.leastSize(group[0].index)
	for size := max(min(rules.TeamSize, players/rules.Teams), least); size >= least; size-- {
		enough := rules.Teams
		if size == least && p.mayStartShort(group[0].index) {
			enough = rules.MinTeams
		}
		p.rest = append(p.rest[:0], group...)
		teams := p.fill(size)
		// The oldest may have used up the single players that the parties needed.
		if len(teams) > 0 && len(teams) < enough && len(p.bySize) > 1 {
			p.rest = append(p.rest[:0], group...)
			slices.SortStableFunc(p.rest[1:], func(a, b entry) int { return b.players - a.players })
			teams = p.fill(size)
		}
		if len(teams) >= enough {
			slices.SortFunc(p.rest, byAge)
			return p.topUp(teams)
		}
	}
	return nil
}

// fill moves tickets from p.rest into teams of at least a size, and prefers the earlier. The first must play.
func (p *pool) fill(size int) (teams [][]entry) {
	for len(teams) < p.rules.Teams && len(p.rest) > 0 {
		var team []entry
		others, seated := p.rest, 0
		if len(teams) == 0 {
			others, seated = p.rest[1:], p.rest[0].players
		}
		// Bit n of sums[i] is set if some of others[i:] have n players together.
		p.sums = slices.Grow(p.sums[:0], len(others)+1)[:len(others)+1]
		p.sums[len(others)] = 1
		for i, e := range slices.Backward(others) {
			p.sums[i] = p.sums[i+1] | p.sums[i+1]<<e.players
		}
		fewest := max(size-seated, 0)
		missing := fewest + bits.TrailingZeros64(p.sums[0]>>fewest)
		if seated+missing > p.rules.TeamSize {
			break
		}
		if seated > 0 {
			team = append(team, p.rest[0])
		}
		p.rest = p.rest[:0]
		for i, e := range others {
			if e.players <= missing && p.sums[i+1]>>(missing-e.players)&1 == 1 {
				team, missing = append(team, e), missing-e.players
			} else {
				p.rest = append(p.rest, e)
			}
		}
		teams = append(teams, team)
	}
	return teams
}

// topUp adds what is left to the smallest teams, so that a short match leaves nobody behind who fits.
func (p *pool) topUp(teams [][]entry) [][]entry {
	for _, e := range p.rest {
		smallest := 0
		for team := range teams {
			if playersIn(teams[team]) < playersIn(teams[smallest]) {
				smallest = team
			}
		}
		switch seated := playersIn(teams[smallest]); {
		case seated == p.rules.TeamSize:
			return teams
		case seated+e.players <= p.rules.TeamSize:
			teams[smallest] = append(teams[smallest], e)
		}
	}
	return teams
}

func strongestFirst(a, b entry) int {
	return cmp.Or(b.players-a.players, cmp.Compare(b.rating, a.rating), byAge(a, b))
}
