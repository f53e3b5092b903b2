package matches_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

var races = flag.Int("races", 2*racesAtOnce, "how many seeded races to run")

const (
	racesAtOnce = 10
	racers      = 5
)

// A race is five players in a queue of their own, who search, cancel and search again while two authservers make
// passes. Ten run at once, and one authserver is killed in the midst of their matches.
func TestNobodyIsInTwoMatchesWhenAnAuthserverIsKilled(t *testing.T) {
	t.Parallel()
	at := testkit.Database{URL: testkit.Postgres(t)}
	s := stack.Split(t, stack.Options{Levels: arenaWith(t, `{}`), Database: at})
	doomed := s.AddAuthserver()
	urls := []string{s.URL, s.AddGateway("--authserver", doomed.URL).URL}
	db := dbtest.Open(t, database.Location(at))
	count := func(from string) int {
		n, err := database.Column[int](db.QueryRow(t.Context(), `SELECT count(*) FROM `+from))
		testkit.Must(t, err)
		return n
	}
	players := make([]*rival, racesAtOnce*racers)
	for i := range players {
		players[i] = online(t, s.URL)
	}

	matches := 0
	for first := 0; first < *races && !t.Failed(); first += racesAtOnce {
		var racing sync.WaitGroup
		for i, player := range players {
			racing.Go(func() { player.race(first+i/racers, i%racers, urls) })
		}
		killAfter := rand.New(rand.NewPCG(uint64(first), 0)).IntN(racesAtOnce / 2)
		testkit.Eventually(t, "the first matches", func() bool { return count(`rooms`) > killAfter })
		doomed.Kill()
		racing.Wait()
		testkit.Eventually(t, "every match that can be made", func() bool {
			return count(`(SELECT 1 FROM searches WHERE ended_at = 0 GROUP BY properties HAVING count(*) > 1) pools`) == 0
		})
		for what, from := range map[string]string{
			"matches that two searches did not make": `rooms r WHERE (SELECT count(*) FROM searches WHERE room_id = r.id AND properties = r.settings) <> 2`,
			"matches that lack two teams of one":     `rooms r WHERE (SELECT array_agg(team ORDER BY team) FROM match_seats WHERE room_id = r.id) IS DISTINCT FROM '{1,2}'`,
			"players admitted to two matches":        `(SELECT 1 FROM match_seats WHERE admits GROUP BY account_id HAVING count(*) > 1) wrong`,
			"players with two held seats":            `(SELECT 1 FROM tickets WHERE holds_seat GROUP BY account_id HAVING count(*) > 1) wrong`,
			"players sent to a match with no seat": `searches s JOIN search_members m ON m.search_id = s.id WHERE room_id <> ''
				AND NOT EXISTS (SELECT 1 FROM match_seats WHERE room_id = s.room_id AND account_id = m.account_id AND admits)`,
			"searches that nobody ended": `searches WHERE end_code NOT IN ('', 'cancelled')`,
		} {
			if n := count(from); n != 0 {
				t.Errorf("the seeds from %d: %d %s", first, n, what)
			}
		}
		matches += count(`rooms`)
		_, err := db.Exec(t.Context(), `DELETE FROM searches`)
		testkit.Must(t, err)
		_, err = db.Exec(t.Context(), `DELETE FROM rooms`)
		testkit.Must(t, err)
		doomed.Start()
	}
	t.Logf("%d races, with %d kills, made %d matches", *races, *races/racesAtOnce, matches)
}

// race repeats a call that failed at the first gateway, as the add-on would. The first two of a race never cancel, so it has a match.
func (r *rival) race(seed, place int, urls []string) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(place)))
	var id string
	for step := range 1 + random.IntN(3) {
		operation, arguments := "cancel_search", any(service.CancelSearchArgs{ID: id})
		if step == 0 || place < 2 || random.IntN(2) == 0 {
			id = fmt.Sprintf("%dx%dx%d", seed, place, step)
			operation, arguments = "find_match", service.FindMatchArgs{ID: id, Level: "arena", Properties: json.RawMessage(fmt.Sprintf(`{"race":%d}`, seed))}
		}
		var search service.Search
		r.door.URL = urls[random.IntN(len(urls))]
		err := r.door.Call(r.t.Context(), operation, arguments, &search)
		for r.door.URL = urls[0]; fault.Unavailable.Is(err) || fault.Busy.Is(err); {
			err = r.door.Call(r.t.Context(), operation, arguments, &search)
		}
		if err != nil || search.ID != id || operation == "cancel_search" && search.IsWaiting {
			r.t.Errorf("seed %d: %s of %s gave %+v, %v", seed, operation, id, search, err)
		}
	}
}
