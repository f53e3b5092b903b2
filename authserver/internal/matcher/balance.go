package matcher

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// swapRounds bounds the search for fairer teams. It seldom needs more than two.
const swapRounds = 8

// balance moves tickets between teams, to spread the parties and bring the teams' ratings together.
func balance(rules service.MatchRules, teams [][]entry, leastSize int) [][]entry {
	if len(teams) == 1 || rules.TeamSize == 1 {
		return teams
	}
	all := slices.Concat(teams...)
	if dealt := deal(all, len(teams), leastSize, rules.TeamSize); dealt != nil {
		teams = dealt
	}
	// A team's excess is how far its players are above the match's mean, in sum.
	mean := totalRating(all) / float64(playersIn(all))
	excess := make([]float64, len(teams))
	for team, members := range teams {
		excess[team] = totalRating(members) - mean*float64(playersIn(members))
	}
	for round, swapped := 0, true; swapped && round < swapRounds; round++ {
		swapped = false
		for a := range teams {
			for b := range a {
				moved := swapBest(teams[a], teams[b], excess[a]-excess[b])
				excess[a], excess[b], swapped = excess[a]-moved, excess[b]+moved, swapped || moved != 0
			}
		}
	}
	return teams
}

func totalRating(tickets []entry) (total float64) {
	for _, e := range tickets {
		total += e.rating * float64(e.players)
	}
	return total
}

// deal gives each ticket, largest first, to the smallest and weakest team. It returns nil if that breaks a limit.
func deal(tickets []entry, count, leastSize, mostSize int) [][]entry {
	slices.SortFunc(tickets, strongestFirst)
	teams, sizes, totals := make([][]entry, count), make([]int, count), make([]float64, count)
	for _, e := range tickets {
		best := 0
		for team := range teams {
			if sizes[team] < sizes[best] || sizes[team] == sizes[best] && totals[team] < totals[best] {
				best = team
			}
		}
		teams[best] = append(teams[best], e)
		sizes[best] += e.players
		totals[best] += e.rating * float64(e.players)
	}
	if slices.Min(sizes) < leastSize || slices.Max(sizes) > mostSize {
		return nil
	}
	return teams
}

// swapBest makes the swap of two tickets of one size that best closes a's lead over b. It returns the rating that a gave up.
func swapBest(a, b []entry, lead float64) (moved float64) {
	var from, to *entry
	closest := lead * lead
	for i := range a {
		for j := range b {
			gap := (a[i].rating - b[j].rating) * float64(a[i].players)
			if left := lead - 2*gap; a[i].players == b[j].players && left*left < closest-1 {
				from, to, moved, closest = &a[i], &b[j], gap, left*left
			}
		}
	}
	if from != nil {
		*from, *to = *to, *from
	}
	return moved
}
