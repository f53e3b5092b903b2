package uplink_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

var races = flag.Int("races", racesAtOnce, "how many races to run on each database")

const (
	racesAtOnce    = 20
	playersPerRace = 3
	actsPerRace    = 40
)

// Each level is on a game server of its own.
var levels = []string{"town", "cave"}

// Real clients play in real rooms. A race's seed fixes what its players do and
// when. The races of one round run together, and share the round's faults.
func TestNoGoldIsLostOrDuplicatedInRaces(t *testing.T) {
	inEachWorld(t, func(w *world) {
		game := &bank{w: w, events: map[string]int{}, confirmed: map[int64]int{}}
		branches := map[string]*branch{}
		for _, level := range levels {
			branches[level] = game.openBranch(level)
		}
		for first := uint64(0); first < uint64(max(*races, 0)) && !w.Failed(); first += racesAtOnce {
			runRound(game, branches, first)
		}
		time.Sleep(5 * time.Second)
		for id, b := range branches {
			if held := w.measured(b.metrics, "tickhall_leases", ""); held != 0 {
				w.Errorf("the server %s still holds %v leases", id, held)
			}
		}
		for _, event := range []string{
			"trades", "confirmed saves", "trips through a portal", "stays ended by logged_in_elsewhere", "stays ended by lease_lost",
			"slow writes", "writes that landed late", "writes whose reply was lost",
		} {
			w.Logf("%6d %s", game.events[event], event)
			if game.events[event] == 0 {
				w.Errorf("the races had no %s", event)
			}
		}
	})
}

func runRound(game *bank, branches map[string]*branch, firstSeed uint64) {
	var round []*race
	for seed := range uint64(racesAtOnce) {
		r := &race{game: game, w: game.w, seed: firstSeed + seed, options: client.Options{Dialer: dialerFor(branches), DropMessages: true}}
		for i := range r.tokens {
			r.tokens[i] = r.w.guest()
		}
		round = append(round, r)
	}
	random := rand.New(rand.NewPCG(firstSeed, 1))
	for _, level := range levels {
		branches[level].network.setFate(badNetwork(rand.New(rand.NewPCG(random.Uint64(), 2)), game))
	}
	var running sync.WaitGroup
	for _, r := range round {
		running.Go(r.run)
	}
	// One server is cut off for longer than its lease, while its players go on trading.
	victim := branches[levels[random.IntN(2)]].network
	time.Sleep(upTo(random, 5*time.Second) + 2*time.Second)
	victim.setCut(true)
	time.Sleep(upTo(random, 4*time.Second) + 11*time.Second)
	victim.setCut(false)
	running.Wait()

	for _, b := range branches {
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
		note := func(event string) {
			if call == service.WriteSaves.Name {
				game.count(event)
			}
		}
		switch luck := random.IntN(20); {
		case luck >= 18 && call == service.WriteSaves.Name:
			note("slow writes")
			return mishap{slow: upTo(random, longestDelay)}
		case luck == 1 || luck == 2:
			note("writes that landed late")
			return mishap{lost: true, echo: upTo(random, longestDelay)}
		case luck == 3 || luck == 4:
			note("writes whose reply was lost")
			return mishap{lostReply: true, slowReply: upTo(random, time.Second)}
		}
		return mishap{slow: upTo(random, 50*time.Millisecond), slowReply: upTo(random, 50*time.Millisecond)}
	}
}

// race is a few players who trade, save, leave, take portals and log in again, all at once.
type race struct {
	game    *bank
	w       *world
	seed    uint64
	options client.Options
	tokens  [playersPerRace]string
	// windows holds each player's newest connection.
	windows [playersPerRace]atomic.Pointer[client.Player]
	over    chan struct{}
}

func (r *race) run() {
	random := rand.New(rand.NewPCG(r.seed, 0))
	r.over = make(chan struct{})
	var logins sync.WaitGroup
	start := levels[random.IntN(2)]
	for player := range playersPerRace {
		logins.Go(func() { r.play(player, start) })
	}
	for range actsPerRace {
		time.Sleep(upTo(random, time.Second))
		player, level, amount, act := random.IntN(playersPerRace), levels[random.IntN(2)], 1+random.IntN(50), random.IntN(20)
		// A window whose stay has ended can do nothing, and that is part of the race.
		switch window := r.windows[player].Load(); {
		case act < 2 || window == nil:
			logins.Go(func() { r.play(player, level) })
		case act < 4:
			_ = window.Send("portal", level)
		case act < 5:
			logins.Go(func() { _ = window.Leave(r.w.Context()) })
		case act < 10:
			_ = window.Send("save", nil)
		default:
			_ = window.Send("trade", amount)
		}
	}
	close(r.over)
	logins.Wait()
}

func (r *race) join(player int, level string) (*client.Player, error) {
	// A version of its own keeps a race to its own rooms.
	request := service.JoinRequest{Token: r.tokens[player], Level: level, GameVersion: fmt.Sprint(r.seed)}
	ticket, err := service.Join.Do(r.w.Context(), r.w.gateway, request)
	if err != nil {
		return nil, err
	}
	return client.Dial(r.w.Context(), ticket.URL, ticket.Ticket, r.options)
}

// play opens one more window, and follows it through portals until its stay or the race ends.
func (r *race) play(player int, level string) {
	window, err := r.join(player, level)
	for err == nil {
		r.windows[player].Store(window)
		ended := make(chan error, 1)
		go func(window *client.Player) { ended <- window.Wait(r.w.Context()) }(window)
		select {
		case err = <-ended:
		case <-r.over:
			_ = window.Leave(r.w.Context()) // Wait tells how it went.
			err = <-ended
		}
		r.windows[player].CompareAndSwap(window, nil)
		r.game.count("stays ended by " + fault.From(err).Code)
		if fault.Moved.Is(err) {
			if window, err = new(client.Gateway).Follow(r.w.Context(), window); err == nil {
				r.game.count("trips through a portal")
			}
		}
	}
	expected := []fault.Kind{fault.Left, fault.LoggedInElsewhere, fault.LeaseLost, fault.Unavailable, fault.SaveBusy, fault.BadTicket}
	if !slices.ContainsFunc(expected, func(kind fault.Kind) bool { return kind.Is(err) }) {
		r.w.Errorf("race %d: %v", r.seed, err)
	}
}

// audit logs everyone in once more, so it also finds a stranded lease.
func (r *race) audit() {
	surplus := 0
	for player := range playersPerRace {
		var stored purse
		window, err := r.join(player, levels[0])
		if err == nil {
			err = errors.Join(window.Request(r.w.Context(), "purse", nil, &stored), window.Leave(r.w.Context()))
		}
		if err != nil {
			r.w.Errorf("race %d, afterwards: %v", r.seed, err)
			return
		}
		surplus += stored.Gold - stored.Earned - startingGold
	}
	if surplus != 0 {
		r.w.Errorf("race %d: the gold is off by %+d", r.seed, surplus)
	}
}
