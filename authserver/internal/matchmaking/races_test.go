package matchmaking_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/matchmaking"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/parties"
)

var races = flag.Int("races", 12, "how many seeded races to run on each database")

// In each race, three authservers make passes while players search again, cancel and leave their party.
// Some of those calls are cut off midway, as when an authserver is killed.
func TestNobodyIsInTwoMatches(t *testing.T) {
	onEachDatabase(t, 2, func(f *fixture) {
		makers := []*matchmaking.Matchmaker{f.maker, f.authserver(), f.authserver()}
		var players []player
		for range 9 {
			players = append(players, f.player())
		}
		matches := 0
		for seed := range uint64(*races) {
			for _, table := range []string{"rooms", "searches", "parties"} {
				f.exec(`DELETE FROM ` + table)
			}
			players[0].leads(players[1])
			for _, p := range slices.Delete(slices.Clone(players), 1, 2) {
				p.find()
			}
			race(f, seed, makers, players)
			f.ok(f.maker.Pass(f.Context()))
			for what, query := range map[string]string{
				"seats with no search that led there": `rooms r WHERE (SELECT coalesce(sum(players), 0) FROM searches WHERE room_id = r.id) <> 4`,
				"teams of the wrong size":             `(SELECT 1 FROM match_seats GROUP BY room_id, team HAVING count(*) <> 2) wrong`,
				"players admitted to two matches":     `(SELECT 1 FROM match_seats WHERE admits GROUP BY account_id HAVING count(*) > 1) wrong`,
				"players with two held seats":         `(SELECT 1 FROM tickets WHERE holds_seat GROUP BY account_id HAVING count(*) > 1) wrong`,
				"searches both matched and cancelled": `searches WHERE room_id <> '' AND end_code <> ''`,
				"searches that lost a player":         `searches s WHERE ended_at = 0 AND players <> (SELECT count(*) FROM search_members WHERE search_id = s.id)`,
				"searches of a party that broke up":   `searches WHERE ended_at = 0 AND players > (SELECT count(*) FROM party_members) AND players > 1`,
			} {
				equal(f, fmt.Sprintf("seed %d: %s", seed, what), f.count(query), 0)
			}
			matches += f.count(`rooms`)
		}
		f.Logf("%d races made %d matches", *races, matches)
		equal(f, "whether most races made a match", matches >= *races, true)
	})
}

func race(f *fixture, seed uint64, makers []*matchmaking.Matchmaker, players []player) {
	random := rand.New(rand.NewPCG(seed, 0))
	var all sync.WaitGroup
	for i := range 8 {
		maker, p, deed := makers[i%len(makers)], players[random.IntN(1+random.IntN(len(players)))], random.IntN(5)
		delay, life := time.Duration(random.IntN(3000))*time.Microsecond, time.Minute
		if random.IntN(6) == 0 {
			life = time.Duration(random.IntN(5000)) * time.Microsecond
		}
		searchID := p.search().ID
		all.Go(func() {
			<-time.After(delay)
			ctx, cancel := context.WithTimeout(f.Context(), life)
			defer cancel()
			var err error
			switch {
			case i < len(makers):
				err = maker.Pass(ctx)
			case deed < 2:
				_, err = maker.Find(ctx, call(p, service.FindMatchArgs{ID: fmt.Sprintf("%dx%d", seed, deed+2*int(p.id)), Level: "arena"}), true)
			case deed < 4:
				_, err = maker.Cancel(ctx, call(p, service.CancelSearchArgs{ID: searchID}))
			default:
				err = f.db.Tx(ctx, func(tx *database.Tx) error {
					return errors.Join(account.Lock(ctx, tx, p.id), parties.Leave(ctx, tx, p.id))
				})
			}
			if err != nil && life == time.Minute && !fault.NotLeader.Is(err) {
				f.Errorf("seed %d: %v", seed, err)
			}
		})
	}
	all.Wait()
}
