package uplink_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/fault"
	"github.com/tickhall/tickhall/internal/service"
)

var races = flag.Int("races", racesAtOnce, "how many races to run on each database")

const (
	racesAtOnce    = 20
	playersPerRace = 3
	actsPerRace    = 40
)

// Town is on one server and cave on the other.
var levels = []string{"town", "cave"}

// A race's seed fixes what its players do and when. The races of one round run
// together, and share the round's faults.
func TestNoGoldIsLostOrDuplicatedInRaces(t *testing.T) {
	inEachWorld(t, func(w *world) {
		servers := map[string]*server{"a": w.server("a", levels[0]), "b": w.server("b", levels[1])}
		seen := &tally{counts: map[string]int{}}
		for first := 0; first < *races && !w.Failed(); first += racesAtOnce {
			runRound(w, servers, seen, uint64(first))
		}
		for _, s := range servers {
			if held := s.measured("tickhall_leases", ""); held != 0 {
				w.Errorf("the server %s still holds %v leases", s.ID(), held)
			}
		}
		for _, event := range []string{
			"trades", "players evicted by a second login", "trips through a portal", "rooms ended by a lost lease",
			"slow writes", "writes that landed late", "writes whose reply was lost",
		} {
			w.Logf("%6d %s", seen.counts[event], event)
			if seen.counts[event] == 0 {
				w.Errorf("the races had no %s", event)
			}
		}
	})
}

func runRound(w *world, servers map[string]*server, seen *tally, firstSeed uint64) {
	var round []*race
	for seed := range uint64(racesAtOnce) {
		round = append(round, newRace(w, servers, seen, firstSeed+seed))
	}
	servers["a"].network.setFate(badNetwork(rand.New(rand.NewPCG(firstSeed, 1)), seen))
	servers["b"].network.setFate(badNetwork(rand.New(rand.NewPCG(firstSeed, 2)), seen))
	var running sync.WaitGroup
	for _, r := range round {
		running.Go(r.run)
	}
	// One server is cut off for longer than its lease, while its players go on trading.
	random := rand.New(rand.NewPCG(firstSeed, 3))
	victim := servers[[]string{"a", "b"}[random.IntN(2)]].network
	time.Sleep(upTo(random, 5*time.Second) + 2*time.Second)
	victim.setCut(true)
	time.Sleep(upTo(random, 4*time.Second) + 11*time.Second)
	victim.setCut(false)
	running.Wait()

	for _, s := range servers {
		s.network.setFate(nil)
	}
	time.Sleep(longestDelay)
	for _, r := range round {
		r.audit()
	}
}

const longestDelay = 13 * time.Second

func upTo(random *rand.Rand, limit time.Duration) time.Duration {
	return time.Duration(random.Int64N(int64(limit))) + 1
}

func badNetwork(random *rand.Rand, seen *tally) func(string) mishap {
	return func(call string) mishap {
		note := func(event string) {
			if call == service.WriteSaves.Name {
				seen.count(event)
			}
		}
		switch luck := random.IntN(20); {
		case luck == 0 && call == service.WriteSaves.Name:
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

// tally counts what happened, to show that the races were races.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) count(event string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[event]++
}

// race is a few players who trade, save, leave, take portals and log in again, all at once.
type race struct {
	w       *world
	servers map[string]*server
	tally   *tally
	seed    uint64
	tokens  [playersPerRace]string

	mu        sync.Mutex
	banks     map[*server]*bank
	retired   []*bank
	latest    [playersPerRace]*customer
	confirmed map[int64]int // by account, the most earnings that a room was told are stored
}

func newRace(w *world, servers map[string]*server, seen *tally, seed uint64) *race {
	r := &race{w: w, servers: servers, tally: seen, seed: seed, banks: map[*server]*bank{}, confirmed: map[int64]int{}}
	for i := range r.tokens {
		r.tokens[i] = r.w.guest()
	}
	return r
}

func (r *race) run() {
	random := rand.New(rand.NewPCG(r.seed, 0))
	var acts sync.WaitGroup
	start := levels[random.IntN(2)]
	for player := range playersPerRace {
		acts.Go(func() { r.logIn(player, start) })
	}
	for range actsPerRace {
		time.Sleep(upTo(random, time.Second))
		player, level, amount, act := random.IntN(playersPerRace), levels[random.IntN(2)], 1+random.IntN(50), random.IntN(20)
		r.mu.Lock()
		c := r.latest[player]
		r.mu.Unlock()
		switch {
		case act < 2 || c == nil:
			acts.Go(func() { r.logIn(player, level) })
		case act < 4:
			acts.Go(func() { r.takePortal(player, c, level) })
		case act < 5:
			c.bank.save(c)
		case act < 10:
			c.bank.save(nil)
		default:
			c.bank.trade(c, amount)
		}
	}
	acts.Wait()
	for _, b := range slices.AppendSeq(r.retired, maps.Values(r.banks)) {
		b.save(nil)
		r.allow(b.ledger.Close(r.w.Context()), fault.LeaseLost)
	}
}

// allow reports whether a step went through, and fails the test on an error that is not listed.
func (r *race) allow(err error, kinds ...fault.Kind) bool {
	if err != nil && !slices.ContainsFunc(kinds, func(kind fault.Kind) bool { return kind.Is(err) }) {
		r.w.Errorf("race %d: %v", r.seed, err)
	}
	return err == nil
}

func (r *race) join(player int, level string) (service.Ticket, error) {
	return service.Join.Do(r.w.Context(), r.w.gateway, service.JoinRequest{Token: r.tokens[player], Level: level, GameVersion: fmt.Sprint(r.seed)})
}

func (r *race) logIn(player int, level string) {
	if ticket, err := r.join(player, level); r.allow(err, fault.Unavailable) {
		r.enter(player, ticket)
	}
}

func (r *race) takePortal(player int, c *customer, level string) {
	tickets, err := c.bank.server.Transfer(r.w.Context(), []*uplink.Lease{c.Lease}, service.Destination{Level: level})
	if r.allow(err, fault.Unavailable, fault.LeaseLost) && c.bank.save(c) && r.enter(player, tickets[0]) {
		r.tally.count("trips through a portal")
	}
}

func (r *race) enter(player int, ticket service.Ticket) bool {
	s := r.servers[ticket.Server]
	floors := r.floors()
	admission, err := s.Redeem(r.w.Context(), ticket.Ticket)
	if !r.allow(err, fault.Unavailable, fault.LoggedInElsewhere, fault.SaveBusy, fault.BadTicket) {
		return false
	}
	r.checkEarnings(admission, floors)
	for {
		r.mu.Lock()
		if r.banks[s] == nil {
			r.banks[s] = newBank(r, s)
		}
		b := r.banks[s]
		r.mu.Unlock()
		c := b.seat(admission)
		r.mu.Lock()
		if c != nil {
			r.latest[player] = c
			r.mu.Unlock()
			return true
		}
		if r.banks[s] == b {
			r.retired = append(r.retired, b)
			delete(r.banks, s)
		}
		r.mu.Unlock()
	}
}

func (r *race) confirm(earned map[int64]int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for account, amount := range earned {
		r.confirmed[account] = max(r.confirmed[account], amount)
	}
}

func (r *race) floors() map[int64]int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.confirmed)
}

func (r *race) checkEarnings(admission *uplink.Admission, floors map[int64]int) {
	if loaded, floor := readPurse(r.w, admission.Save).Earned, floors[admission.Player.ID]; loaded < floor {
		r.w.Errorf("race %d: a player loaded earnings of %d, after %d were confirmed", r.seed, loaded, floor)
	}
}

// audit logs everyone in once more, so it also finds a stranded lease.
func (r *race) audit() {
	surplus := 0
	for player := range playersPerRace {
		ticket, err := r.join(player, levels[0])
		r.w.ok(err)
		admission, err := r.servers[ticket.Server].Redeem(r.w.Context(), ticket.Ticket)
		r.w.ok(err)
		admission.Lease.Abandon()
		r.checkEarnings(admission, r.floors())
		stored := readPurse(r.w, admission.Save)
		surplus += stored.Gold - stored.Earned - startingGold
	}
	if surplus != 0 {
		r.w.Errorf("race %d: the gold is off by %+d", r.seed, surplus)
	}
}
