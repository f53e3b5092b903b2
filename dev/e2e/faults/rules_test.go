package faults_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// enter seats a player in the bots' room, who does only what the row says.
func (w *world) enter(account service.Session) *client.Player {
	w.t.Helper()
	door := &client.Gateway{URL: w.URL, HTTP: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, Token: account.AccessToken}
	ticket, err := door.Ticket(w.t.Context(), service.JoinRequest{Level: "lobby"})
	testkit.Must(w.t, err)
	player, err := client.Dial(w.t.Context(), ticket.URL, ticket.Ticket, client.Options{})
	testkit.Must(w.t, err)
	w.t.Cleanup(player.Close)
	return player
}

func (w *world) awaitLog(of *stack.Service, part string) {
	w.t.Helper()
	testkit.Eventually(w.t, "the log to say "+part, func() bool { return strings.Contains(of.Log(), part) })
}

func handlerBlocks(t *testing.T) outcome { return handlerHangs(t, false) }
func handlerSpins(t *testing.T) outcome  { return handlerHangs(t, true) }

func handlerHangs(t *testing.T, spin bool) outcome {
	w := newWorld(t, stack.Split, stack.Options{GameFlags: sized([]string{"--stuck-timeout=3s"}, nil)})
	c := w.play(w.guests(), w.URL)
	c.insistent.Store(true)
	if err := w.enter(w.Guest()).Request(t.Context(), "hang", spin, nil); !fault.RoomCrashed.Is(err) {
		t.Errorf("the request that hangs got %v", err)
	}
	w.awaitLog(w.Game, "mine.hang")
	c.await("join another room", func(r record) bool { return r.stays == 2 })
	w.awaitLog(w.Game, "the handler woke")
	return c.finish()
}

func saveTooLarge(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	c, hoarder := w.play(w.guests(), w.URL), w.Guest()
	for _, bytes := range []int{256<<10 + 100, 100} {
		player := w.enter(hoarder)
		testkit.Must(t, player.Request(t.Context(), "dig", 1, nil))
		testkit.Must(t, player.Request(t.Context(), "hoard", bytes, nil))
		c.awaitBanking()
		testkit.Must(t, player.Leave(t.Context()))
	}
	result := c.finish()
	if digs := w.wallets()[hoarder.Account.ID].Digs; digs != 2 {
		t.Errorf("the save that is too large has %d digs of 2", digs)
	}
	return result
}

func closeWithWorkPending(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{GameFlags: []string{"--close-timeout=1m"}})
	c, winner := w.play(w.guests(), w.URL), w.Guest()
	c.insistent.Store(true)
	player := w.enter(winner)
	testkit.Must(t, player.Send("win", nil))
	for won := false; !won; {
		note, err := player.Receive(t.Context())
		testkit.Must(t, err)
		won = note.Name == "won"
	}
	w.confirm(winner.Account.ID, mine.Prize)
	c.await("join another room", func(r record) bool { return r.stays == 2 })
	return c.finish()
}

func writeAfterLeaving(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	c, leaver := w.play(w.guests(), w.URL), w.Guest()
	testkit.Must(t, w.enter(leaver).Send("retire", nil))
	w.awaitLog(w.Game, "make it in an OnLeave hook")
	return c.finish()
}

// sendDuringPortal sends digs before, during and after the tick in which their player leaves.
func sendDuringPortal(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	c, traveller := w.play(w.guests(), w.URL), w.Guest()
	player := w.enter(traveller)
	testkit.Must(t, player.Send("dig", 0))
	testkit.Must(t, player.Send("travel", nil))
	var sender sync.WaitGroup
	sender.Go(func() {
		for pace := time.Tick(10 * time.Millisecond); player.Send("dig", 0) == nil; {
			<-pace
		}
	})
	var arrived, failed int64
	for {
		note, err := player.Receive(t.Context())
		if err != nil {
			break
		}
		if note.Name == "dug" {
			arrived++
		} else if note.Kind == wire.Failure && note.Name == fault.Moved.Code {
			failed++
		}
	}
	player.Close()
	sender.Wait()
	w.confirm(traveller.Account.ID, arrived)
	result := c.finish()
	if stored, taken := w.wallets()[traveller.Account.ID].Digs, player.Acknowledged()-1; stored != arrived || arrived+failed != taken {
		t.Errorf("the server acknowledged %d digs: %d arrived, %d failed and %d are stored", taken, arrived, failed, stored)
	}
	return result
}
