package uplink_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

var races = flag.Int("races", racesAtOnce, "how many races to run on each database")

const (
	racesAtOnce    = 20
	playersPerRace = 3
	actsPerRace    = 70
	// sweepTime is enough for the directory to remove what has run out.
	sweepTime = 35 * time.Second
)

// Each level is on a game server of its own.
var levels = []string{"town", "cave"}

var errands = []string{"deposit", "deposit", "shift", "gift", "gift", "tax", "stow", "stow"}

// Real clients play in real rooms. A race's seed fixes what its players do and
// when. The races of one round run together, and share the round's faults.
func TestNoGoldIsLostOrDuplicatedInRaces(t *testing.T) {
	inEachWorld(t, func(w *world) {
		game := w.openBank()
		failSomeWrites(w, game.db)
		for first := uint64(0); first < uint64(max(*races, 0)) && !w.Failed(); first += racesAtOnce {
			runRound(game, first)
		}
		time.Sleep(sweepTime)
		for _, query := range []string{
			`SELECT topic FROM outbox`, `SELECT 'a delivery' FROM deliveries`,
			// The rows of a killed server stay until the directory forgets it. The audit has shown that they block nobody.
			fmt.Sprint(`SELECT key FROM record_leases LEFT JOIN servers ON incarnation = holder WHERE seen_at IS NULL OR seen_at > `, time.Now().Add(-longestDelay).UnixMicro()),
		} {
			if left, err := database.All(w.Context(), game.db, database.Column[string], query); err != nil || len(left) > 0 {
				w.Errorf("%s still finds %q (%v)", query, left, err)
			}
		}
		for id, b := range game.branches {
			if held := w.measured(b.metrics, "tickhall_leases", ""); held != 0 {
				w.Errorf("the server %s still holds %v leases", id, held)
			}
		}
		for _, event := range []string{
			"trades", "confirmed saves", "trips through a portal", "stays ended by logged_in_elsewhere", "stays ended by lease_lost",
			"slow writes", "writes that landed late", "writes whose reply was lost", "writes that failed halfway", "killed servers", "deposits",
			"shifts between two vaults", "updates refused with player_left", "additions to a counter", "deliveries taken", "deliveries that came back", "uses of a chest",
		} {
			w.Logf("%6d %s", game.events[event], event)
			if game.events[event] == 0 {
				w.Errorf("the races had no %s", event)
			}
		}
	})
}

func runRound(game *bank, firstSeed uint64) {
	var round []*race
	for seed := range uint64(racesAtOnce) {
		r := &race{game: game, w: game.w, seed: firstSeed + seed, options: client.Options{Dialer: game.dialer(), DropMessages: true}}
		for i := range r.tokens {
			session, err := service.Guest.Do(r.w.Context(), r.w.gateway, service.AccountCall[service.GuestArgs]{})
			r.w.ok(err)
			r.tokens[i], r.characters[i] = session.AccessToken, session.Account.ID
		}
		round = append(round, r)
	}
	random := rand.New(rand.NewPCG(firstSeed, 1))
	spoil := func(level string) {
		game.branch(level).network.setFate(badNetwork(rand.New(rand.NewPCG(random.Uint64(), 2)), game))
	}
	for _, level := range levels {
		spoil(level)
	}
	var running sync.WaitGroup
	for _, r := range round {
		running.Go(r.run)
	}
	// One server is cut off for longer than its lease, while its players go on trading.
	victim := game.branch(levels[random.IntN(2)]).network
	time.Sleep(upTo(random, 5*time.Second) + 2*time.Second)
	victim.setCut(true)
	time.Sleep(upTo(random, 4*time.Second) + 11*time.Second)
	victim.setCut(false)
	// Then one is killed, and another started in its place.
	time.Sleep(upTo(random, 4*time.Second) + 3*time.Second)
	killed := levels[random.IntN(2)]
	game.kill(killed, firstSeed/racesAtOnce%2 == 1)
	spoil(killed)
	running.Wait()

	for _, b := range game.branches {
		b.network.setFate(nil)
	}
	time.Sleep(longestDelay)
	for _, r := range round {
		running.Go(r.audit)
	}
	running.Wait()
}

const longestDelay = 13 * time.Second

func upTo(random *rand.Rand, limit time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(limit))) + 1
}

func badNetwork(random *rand.Rand, game *bank) func(string) mishap {
	return func(call string) mishap {
		isWrite := call == service.WriteSaves.Name || call == service.WriteShared.Name
		note := func(event string) {
			if isWrite {
				game.count(event)
			}
		}
		switch luck := random.IntN(20); {
		case luck >= 18 && isWrite:
			note("slow writes")
			return mishap{slow: upTo(random, longestDelay)}
		case luck == 1 || luck == 2:
			note("writes that landed late")
			return mishap{lost: true, echo: upTo(random, longestDelay)}
		case luck == 3 || luck == 4:
			note("writes whose reply was lost")
			return mishap{lostReply: true, slowReply: upTo(random, time.Second)}
		}
		return mishap{
			slow: upTo(random, 50*time.Millisecond), slowReply: upTo(random, 50*time.Millisecond),
			failed: func() { note("writes that failed halfway") },
		}
	}
}

// failSomeWrites has the database refuse one in seven records, by the time of the write, when the saves of their batch are already in.
func failSomeWrites(w *world, db *database.DB) {
	statement := `CREATE TRIGGER unlucky BEFORE INSERT ON records WHEN NEW.updated_at % 7 = 0 BEGIN SELECT RAISE(ABORT, 'unlucky'); END`
	if db.Postgres() {
		statement = `ALTER TABLE records ADD CONSTRAINT unlucky CHECK (updated_at % 7 <> 0)`
	}
	_, err := db.Exec(w.Context(), statement)
	w.ok(err)
}
