package uplink_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// race is a few players who trade, use a guild's vaults and a chest, send gifts, save, leave, take portals and log in again, all at once.
type race struct {
	game    *bank
	w       *world
	seed    uint64
	options client.Options
	tokens  [playersPerRace]string
	// characters ends with one that does not exist.
	characters [playersPerRace + 1]int64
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
		player, level, amount, act := random.IntN(playersPerRace), levels[random.IntN(2)], 1+random.IntN(50), random.IntN(32)
		if random.IntN(3) == 0 && act != 2 && act != 3 {
			level = keyedLevel
		}
		job := errand{Guild: r.seed, Amount: amount - 20, Vault: random.IntN(2), To: r.characters[random.IntN(len(r.characters))]}
		// A window whose stay has ended can do nothing, and that is part of the race.
		switch window := r.windows[player].Load(); {
		case act < 2 || window == nil:
			logins.Go(func() { r.play(player, level) })
		case act < 4:
			_ = window.Send("portal", level)
		case act < 5:
			// The deposit's record often comes when its player is gone.
			_ = window.Send("deposit", job)
			logins.Go(func() { _ = window.Leave(r.w.Context()) })
		case act < 9:
			_ = window.Send("save", nil)
		case act < 15:
			_ = window.Send("trade", amount)
		default:
			_ = window.Send(errands[act%len(errands)], job)
		}
	}
	close(r.over)
	logins.Wait()
}

func (r *race) join(player int, level string) (*client.Player, error) {
	// A version of its own keeps a race to its own rooms.
	request := service.JoinRequest{Token: r.tokens[player], Level: level, GameVersion: fmt.Sprint(r.seed)}
	if level == keyedLevel {
		request.Key = fmt.Sprint("race", r.seed)
	}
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
	expected := []fault.Kind{
		fault.Left, fault.LoggedInElsewhere, fault.LeaseLost, fault.Unavailable, fault.SaveBusy, fault.BadTicket,
		fault.ShuttingDown,
	}
	if !slices.ContainsFunc(expected, func(kind fault.Kind) bool { return kind.Is(err) }) {
		r.w.Errorf("race %d: %v", r.seed, err)
	}
}

// audit logs everyone in once more, so it also finds a stranded lease.
func (r *race) audit() {
	var chest hoard
	var surplus int
	for player := range playersPerRace {
		var stored purse
		window, err := r.join(player, keyedLevel)
		if err == nil {
			time.Sleep(time.Second) // The deliveries that wait are taken.
			err = errors.Join(window.Request(r.w.Context(), "purse", nil, &stored), window.Request(r.w.Context(), "chest", nil, &chest),
				window.Request(r.w.Context(), "open vaults", r.seed, nil), window.Leave(r.w.Context()))
		}
		if err != nil {
			r.w.Errorf("race %d, afterwards: %v", r.seed, err)
			return
		}
		surplus += stored.Gold - stored.Earned - startingGold
	}
	banked, err := r.game.guildGold(r.seed)
	if surplus += chest.Gold + banked; surplus != 0 || err != nil {
		r.w.Errorf("race %d: the gold is off by %+d (%v)", r.seed, surplus, err)
	}
}
