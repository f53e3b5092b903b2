package games

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const arenaPassword = "a long test password"

type fighter struct {
	player
	name string
}

// arenaResult is what the scoreboard shows at the end of a match.
type arenaResult struct {
	Verdict, Score string
	Lines          []arenaLine
}

type arenaLine struct {
	Name                           string
	Team, Goals, Knockouts, Rating int
	Change                         int `json:"rating_change"`
}

func (r arenaResult) of(f fighter) arenaLine {
	return r.Lines[slices.IndexFunc(r.Lines, func(line arenaLine) bool { return line.Name == f.name })]
}

func playArena(t *testing.T, p *Project) {
	t.Helper()
	var all []fighter
	for _, started := range []player{p.startWatchedPlayer(t), p.startPlayer(t), p.startPlayer(t), p.startPlayer(t)} {
		all = append(all, fighter{started, ask[string](started, "log_in_as_guest")})
	}
	winners, losers := findMatch(t, all)
	playRounds(t, winners, losers)
	rating := checkResult(t, all, winners, losers).of(winners[0]).Rating

	// The losers meet again, as a developer's two windows would, while a winner looks around the menus.
	for _, f := range all {
		f.do("press", "Back to the menu")
	}
	winners[1].quit()
	for _, f := range losers {
		f.begin("enter", "Find a match")
	}
	useTheMenus(winners[0], rating)
	for _, f := range losers {
		f.finish("enter", nil)
	}
	losers[0].do("choose_in_the_menu", "Leave the match")
	if forfeit := ask[arenaResult](losers[1].player, "result"); forfeit.Verdict != "Victory" || len(forfeit.Lines) != 2 {
		t.Errorf("the player who stayed reads %+v", forfeit)
	}
	for _, f := range append(losers, winners[0]) {
		f.quit()
	}
}

// findMatch returns the team of the first player, and the other one.
func findMatch(t *testing.T, all []fighter) (own, other []fighter) {
	t.Helper()
	for _, f := range all {
		f.begin("enter", "Find a match")
	}
	teams := make([]int, len(all))
	for i, f := range all {
		if f.finish("enter", &teams[i]); teams[i] == teams[0] {
			own = append(own, f)
		} else {
			other = append(other, f)
		}
	}
	if len(own) != 2 {
		t.Fatalf("the players are on the teams %v", teams)
	}
	return own, other
}

func playRounds(t *testing.T, winners, losers []fighter) {
	t.Helper()
	star, mate, target := winners[0], winners[1], losers[0]
	for _, f := range []fighter{star, mate, target} {
		f.do("await_round", 1)
	}
	if walked := ask[float64](star.player, "walk_in_the_menu"); walked > 0.2 {
		t.Errorf("the fighter walked %.1f m behind the menu", walked)
	}
	mate.do("open_fire_on", star.name)
	if health := ask[int](star.player, "health_after_hits_of", mate.name); health != 100 {
		t.Errorf("a teammate's shots left %d health", health)
	}
	mate.do("cease_fire")

	target.begin("dodge")
	star.do("knock_out", target.name)
	star.do("score")
	var fromOwnGoal float64
	if target.finish("dodge", &fromOwnGoal); fromOwnGoal > 7 {
		t.Errorf("a fighter came back %.0f m from their own goal", fromOwnGoal)
	}
	star.do("await_round", 2)
	star.do("score")
}

func checkResult(t *testing.T, all, winners, losers []fighter) arenaResult {
	t.Helper()
	won := ask[arenaResult](all[0].player, "result")
	want := "Ember 2 : 0 Tide"
	if won.of(winners[0]).Team == 2 {
		want = "Ember 0 : 2 Tide"
	}
	if star := won.of(winners[0]); won.Verdict != "Victory" || won.Score != want || star.Goals != 2 || star.Knockouts != 1 {
		t.Errorf("the winner reads %+v", won)
	}
	for _, f := range all[1:] {
		expected, hasLost := won, slices.Contains(losers, f)
		if hasLost {
			expected.Verdict = "Defeat"
		}
		if diff := cmp.Diff(expected, ask[arenaResult](f.player, "result")); diff != "" {
			t.Errorf("%s reads another scoreboard (-want +got):\n%s", f.name, diff)
		}
		if line := won.of(f); line.Change < 0 != hasLost || line.Rating != 1500+line.Change {
			t.Errorf("the line of %s is %+v", f.name, line)
		}
	}
	return won
}

// useTheMenus has a guest keep their rating under a name, and then practise alone.
func useTheMenus(f fighter, rating int) {
	f.do("read", fmt.Sprint("Rating ", rating))
	f.do("keep_progress", "Ada", arenaPassword)
	f.do("choose_in_the_menu", "Log out")
	f.do("log_in", "Ada", arenaPassword)
	f.do("read", fmt.Sprint("Rating ", rating))
	f.do("find_among_the_best", "Ada")
	f.do("enter", "Practice")
	f.do("await_round", 1)
}
