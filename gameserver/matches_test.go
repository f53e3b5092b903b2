package gameserver_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func matchRoom(t *testing.T, options ...gametest.Option) (room *gametest.Room, starts *int) {
	starts = new(int)
	return gametest.New(t, func(room *gameserver.Room) { room.OnMatchStart(func() { *starts++ }) }, options...), starts
}

func wantRatings(t *testing.T, room *gametest.Room, name string, want map[string]float64) {
	t.Helper()
	room.Tick(1)
	for player, rating := range want {
		if got := room.StoredRating(player, name); math.Abs(got-rating) > 0.01 {
			t.Errorf("%s has the rating %.2f, want %.2f", player, got, rating)
		}
	}
}

func TestAMatchStartsWithoutThoseWhoNeverArriveOrNeverGetReady(t *testing.T) {
	room, starts := matchRoom(t, gametest.WithLevel("testdata/arena.level.json"), gametest.WithTeams([]string{"ada", "absent"}, []string{"bo", "cy"}))
	ada, bo := room.Join("ada"), room.Join("bo")
	room.Join("cy")
	ada.ReadyUp()
	bo.ReadyUp()
	told := gametest.Received[wire.Match](ada, wire.MatchNote)
	first := told[len(told)-1].Teams[0]
	if team, _ := gametest.Property[int](ada, bo.Player.Entity, "team"); team != 2 || len(first) != 2 || !first[0].Ready || first[1].Present {
		t.Fatalf("ada sees bo on team %d, and her own as %+v", team, first)
	}
	if room.Wait(29 * time.Second); *starts != 0 || room.UpdateRatings(1, 0) == nil {
		t.Fatal("the match started, or took a result, before the time for arriving and getting ready ran out")
	}
	if room.Wait(2 * time.Second); *starts != 1 || !room.IsMatch() {
		t.Fatalf("the match started %d times", *starts)
	}
	bo.Leave()
	room.SetFindReplacements(true)
	room.JoinTeam("dee", 1)
	if room.UpdateRatings(1) == nil || room.UpdateRatings(1, math.NaN()) == nil {
		t.Error("a malformed result was taken")
	}
	testkit.Must(t, room.UpdateRatings(3, 1))
	wantRatings(t, room, "arena", map[string]float64{"ada": 1617.86, "dee": 1617.86, "bo": 1382.14, "cy": 1382.14, "absent": 1500})
	if room.FindReplacements() || ada.Player.Rating() != room.StoredRating("ada", "arena") {
		t.Errorf("after the result, the room has %v for ada, or still asks for replacements", ada.Player.Rating())
	}
	testkit.Must(t, room.UpdateRatings(3, 1))
	wantRatings(t, room, "arena", map[string]float64{"bo": 1382.14})
}

func TestAMatchStartsOnceAllAreReady(t *testing.T) {
	room, starts := matchRoom(t, gametest.WithLevel("testdata/arena.level.json"), gametest.WithTeams([]string{"ada"}, []string{"bo"}))
	room.Join("ada").ReadyUp()
	bo := room.Join("bo")
	before := *starts
	if bo.ReadyUp(); before != 0 || *starts != 1 {
		t.Fatalf("the match had started %d times before bo was ready, and %d after", before, *starts)
	}
}

// The wins are within 0.02 of 60 times the figures in OpenSkill's own tests, which add no drift.
func TestWhatResultsDoToRatings(t *testing.T) {
	for _, c := range []struct {
		scores []float64
		want   map[string]float64
	}{
		{[]float64{1, 0}, map[string]float64{"ada": 1658.12, "bo": 1341.88}},
		{[]float64{2, 2}, map[string]float64{"ada": 1500, "bo": 1500}},
		{[]float64{5, 9, 1}, map[string]float64{"ada": 1543.04, "bo": 1672.14, "cy": 1284.82}},
	} {
		teams := [][]string{{"ada"}, {"bo"}, {"cy"}}[:len(c.scores)]
		room, _ := matchRoom(t, gametest.WithTeams(teams...))
		for _, team := range teams {
			room.Join(team[0])
		}
		testkit.Must(t, room.UpdateRatings(c.scores...))
		wantRatings(t, room, "lobby", c.want)
	}
}

func TestRulesSetARatingAnywhereAndAnUpsetCountsMore(t *testing.T) {
	town, _ := matchRoom(t)
	ada := town.Join("ada")
	if ada.Player.SetRating("lobby", math.NaN()) == nil || ada.Player.SetRating("", 1) == nil || town.UpdateRatings() == nil || ada.Player.Team() != 0 {
		t.Error("a bad rating, or a result with no teams, was taken")
	}
	testkit.Must(t, ada.Player.SetRating("lobby", 1_000_000))
	ada.Leave()
	room, _ := matchRoom(t, gametest.WithSavesOf(town), gametest.WithTeams([]string{"ada"}, []string{"bo"}))
	room.Join("ada")
	room.Join("bo")
	testkit.Must(t, room.UpdateRatings(0, 1))
	wantRatings(t, room, "lobby", map[string]float64{"ada": 999_683.75, "bo": 1816.25})
}

func TestARoomThatPlayersJoinedThemselvesHasTeamsAndNoRatings(t *testing.T) {
	room, starts := matchRoom(t, gametest.WithLevel("testdata/arena.level.json"))
	ada, bo := room.Join("ada"), room.Join("bo")
	ada.ReadyUp()
	if room.Wait(time.Minute); *starts != 0 || ada.Player.Team() != 1 || len(room.PlayersOfTeam(2)) != 1 {
		t.Fatalf("the match started %d times, and ada is on team %d", *starts, ada.Player.Team())
	}
	bo.ReadyUp()
	testkit.Must(t, room.UpdateRatings(1, 0))
	wantRatings(t, room, "arena", map[string]float64{"ada": 1500, "bo": 1500})
}
