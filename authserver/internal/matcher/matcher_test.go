package matcher_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/matcher"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func rulesOf(teams, size int) service.MatchRules {
	return service.MatchRules{Teams: teams, TeamSize: size, MinTeams: min(teams, 2), MinTeamSize: 1, RatingWindow: 100, WindowGrowth: 20}
}

func solo(rating, waited float64) matcher.Ticket {
	return matcher.Ticket{Players: 1, Rating: rating, Waited: waited}
}

func parties(waited float64, sizes ...int) (tickets []matcher.Ticket) {
	for _, size := range sizes {
		tickets = append(tickets, matcher.Ticket{Players: size, Rating: 1500, Waited: waited})
	}
	return tickets
}

// describe writes each match's teams in an order of their own.
func describe(matches []matcher.Match) string {
	var all [][][]int
	for _, match := range matches {
		for _, team := range match.Teams {
			slices.Sort(team)
		}
		all = append(all, slices.SortedFunc(slices.Values(match.Teams), slices.Compare))
	}
	return fmt.Sprint(all)
}

func TestWhoPlaysWithWhom(t *testing.T) {
	capped, short, crowd := rulesOf(2, 1), rulesOf(2, 4), rulesOf(8, 1)
	capped.MaxWindow, short.ShortAfter, short.MinTeamSize, crowd.ShortAfter, crowd.MinTeams = 300, 30, 2, 30, 3
	type tickets = []matcher.Ticket
	for name, c := range map[string]struct {
		rules   service.MatchRules
		tickets tickets
		want    string
	}{
		"the oldest go first":                     {rulesOf(2, 1), tickets{solo(1500, 3), solo(1590, 2), solo(1500, 1)}, "[[[0] [1]]]"},
		"ratings too far apart":                   {rulesOf(2, 1), tickets{solo(1500, 0), solo(1700, 0)}, "[]"},
		"one wide window is not enough":           {rulesOf(2, 1), tickets{solo(1500, 600), solo(1700, 4)}, "[]"},
		"both windows have widened":               {rulesOf(2, 1), tickets{solo(1500, 600), solo(1700, 5)}, "[[[0] [1]]]"},
		"a window stops growing":                  {capped, tickets{solo(1500, 600), solo(1801, 600)}, "[]"},
		"a stray does not shut out the rest":      {rulesOf(3, 1), tickets{solo(1500, 0), solo(1410, 0), solo(1690, 0), solo(1600, 0), solo(1590, 0)}, "[[[0] [3] [4]]]"},
		"the strongest plays with the weakest":    {rulesOf(2, 2), tickets{solo(1590, 0), solo(1580, 0), solo(1510, 0), solo(1500, 0)}, "[[[0 3] [1 2]]]"},
		"a party is one team":                     {rulesOf(2, 2), parties(0, 1, 2, 1), "[[[0 2] [1]]]"},
		"pairs cannot make teams of three":        {rulesOf(2, 3), parties(0, 2, 2, 2, 2), "[]"},
		"single players are kept for the parties": {rulesOf(3, 3), parties(0, 1, 1, 1, 1, 2, 2, 2), "[[[0 4] [1 5] [2 6]]]"},
		"parties face each other":                 {rulesOf(2, 4), parties(0, 2, 2, 1, 1, 1, 1), "[[[0 2 4] [1 3 5]]]"},
		"a party too large is passed over":        {rulesOf(2, 1), parties(0, 2, 1, 1), "[[[1] [2]]]"},
		"too early to start short":                {short, parties(29, 1, 1, 1, 1, 1), "[]"},
		"a short match takes all who fit":         {short, parties(30, 1, 1, 1, 1, 1), "[[[0 2 4] [1 3]]]"},
		"too few even for a short match":          {short, parties(30, 3, 1), "[]"},
		"a short match has fewer teams":           {crowd, parties(30, 1, 1, 1, 1), "[[[0] [1] [2] [3]]]"},
	} {
		if got := describe(matcher.Pass(c.rules, c.tickets, nil)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestARunningMatchIsFilledFirstByThoseWhoSuitIt(t *testing.T) {
	tickets := []matcher.Ticket{solo(1500, 1), solo(2500, 1), {Players: 2, Rating: 1500}, solo(1550, 0), solo(1500, 0)}
	opening := matcher.Opening{Free: []int{0, 1}, Rating: 1500, Refuses: func(ticket int) bool { return ticket == 0 }}
	want := []matcher.Match{{Teams: [][]int{nil, {3}}, Opening: 0}, {Teams: [][]int{{2}, {0, 4}}, Opening: matcher.NewMatch}}
	if got := matcher.Pass(rulesOf(2, 2), tickets, []matcher.Opening{opening}); !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func accept(rules service.MatchRules, a, b matcher.Ticket) bool {
	return math.Abs(a.Rating-b.Rating) <= rules.RatingWindow+rules.WindowGrowth*min(a.Waited, b.Waited)
}

// canMatch tries every way to seat tickets in teams that have sizes so far.
func canMatch(rules service.MatchRules, tickets, seated []matcher.Ticket, sizes []int) bool {
	if slices.Min(sizes) == rules.TeamSize {
		return true
	}
	for i, ticket := range tickets {
		if slices.ContainsFunc(seated, func(other matcher.Ticket) bool { return !accept(rules, ticket, other) }) {
			continue
		}
		for team, size := range sizes {
			if size+ticket.Players <= rules.TeamSize && slices.Index(sizes, size) == team {
				grown := slices.Clone(sizes)
				grown[team] += ticket.Players
				if canMatch(rules, tickets[i+1:], append(slices.Clip(seated), ticket), grown) {
					return true
				}
			}
		}
	}
	return false
}

// checkMatch also marks the match's tickets as taken.
func checkMatch(rules service.MatchRules, tickets []matcher.Ticket, match matcher.Match, taken map[int]bool) error {
	for _, team := range match.Teams {
		players := 0
		for _, index := range team {
			stranger := func(other int) bool { return !accept(rules, tickets[index], tickets[other]) }
			if taken[index] || slices.ContainsFunc(slices.Concat(match.Teams...), stranger) {
				return fmt.Errorf("ticket %d plays twice, or outside a window", index)
			}
			taken[index], players = true, players+tickets[index].Players
		}
		if players != rules.TeamSize || len(match.Teams) != rules.Teams {
			return fmt.Errorf("the teams are %v", match.Teams)
		}
	}
	return nil
}

func TestEveryMatchKeepsTheRulesAndNoneIsLeftUnmade(t *testing.T) {
	made := 0
	for seed := range uint64(5000) {
		random := rand.New(rand.NewPCG(seed, 0))
		rules := rulesOf(1+random.IntN(3), 1+random.IntN(4))
		tickets := make([]matcher.Ticket, random.IntN(13))
		for i := range tickets {
			tickets[i] = matcher.Ticket{Players: 1 + random.IntN(1+random.IntN(4)), Rating: float64(1300 + random.IntN(400)), Waited: float64(random.IntN(10))}
		}
		slices.SortFunc(tickets, func(a, b matcher.Ticket) int { return cmp.Compare(b.Waited, a.Waited) })
		taken := map[int]bool{}
		for _, match := range matcher.Pass(rules, tickets, nil) {
			made++
			if err := checkMatch(rules, tickets, match, taken); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		var left []matcher.Ticket
		for index, ticket := range tickets {
			if !taken[index] {
				left = append(left, ticket)
			}
		}
		if canMatch(rules, left, nil, make([]int, rules.Teams)) {
			t.Errorf("seed %d: %v could make %d teams of %d", seed, left, rules.Teams, rules.TeamSize)
		}
	}
	if made < 2000 {
		t.Fatalf("only %d matches were made", made)
	}
}

func BenchmarkPass(b *testing.B) {
	bell := func(random *rand.Rand) float64 { return 1500 + 300*random.NormFloat64() }
	type draw = func(i int, random *rand.Rand) (players int, rating float64)
	mixed := func(_ int, random *rand.Rand) (int, float64) { return 1 + random.IntN(1+random.IntN(4)), bell(random) }
	for _, pool := range []struct {
		name  string
		rules service.MatchRules
		draw  draw
	}{
		{"1v1", rulesOf(2, 1), func(_ int, random *rand.Rand) (int, float64) { return 1, bell(random) }},
		{"5v5 with parties", rulesOf(2, 5), mixed},
		{"25 teams of 4", rulesOf(25, 4), mixed},
		{"none: ratings apart", rulesOf(2, 1), func(_ int, random *rand.Rand) (int, float64) { return 1, random.Float64() * 1e15 }},
		{"none: pairs for 3v3", rulesOf(2, 3), func(_ int, random *rand.Rand) (int, float64) { return 2, bell(random) }},
		{"none: 2s and 4s for 5v5", rulesOf(2, 5), func(i int, random *rand.Rand) (int, float64) { return 2 + i%2*2, bell(random) }},
		{"none: one short of 100", rulesOf(100, 1), func(i int, _ *rand.Rand) (int, float64) { return 1, float64(i / 99 * 10_000) }},
		{"none: windows overlap", rulesOf(2, 5), func(i int, _ *rand.Rand) (int, float64) { return 1, float64(i * 20) }},
	} {
		for _, count := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", pool.name, count), func(b *testing.B) {
				random, tickets := rand.New(rand.NewPCG(1, 0)), make([]matcher.Ticket, count)
				for i := range tickets {
					tickets[i].Players, tickets[i].Rating = pool.draw(i, random)
					tickets[i].Waited = 2 * float64(count-i) / float64(count)
				}
				matches := 0
				for b.Loop() {
					matches = len(matcher.Pass(pool.rules, tickets, nil))
				}
				b.ReportMetric(float64(matches), "matches")
			})
		}
	}
}
