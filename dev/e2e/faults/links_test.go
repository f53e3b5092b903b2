package faults_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	toxiproxy "github.com/Shopify/toxiproxy/v2"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/testkit"
)

const refusedWrites = `tickhall_save_writes_total{result="refused"}`

// playOverLink returns bots that reach the gateway over a link that can be broken.
func playOverLink(t *testing.T) (*world, *crowd, *toxiproxy.Proxy) {
	w := newWorld(t, stack.Split, stack.Options{})
	link := newLink(t, w.Gateway.Address)
	return w, w.play(w.guests(), "ws://"+link.Listen), link
}

// playOverTrunk returns bots whose gateway reaches the game server over a link that can be broken.
func playOverTrunk(t *testing.T) (*world, *crowd, *toxiproxy.Proxy) {
	w := newWorld(t, stack.Split, stack.Options{})
	w.Game.Stop()
	address := testkit.ReserveAddress(t)
	link := newLink(t, address)
	w.Game = w.AddGameServer("--listen", address, "--advertise-url", "http://"+link.Listen, "--batch-from", "1")
	c := w.play(w.guests(), w.URL)
	if trunks := w.metric(w.Game, "tickhall_play_trunks"); trunks != 1 {
		t.Errorf("the bots play over %v trunks", trunks)
	}
	return w, c, link
}

func cutLink(t *testing.T) outcome {
	_, c, link := playOverLink(t)
	return cutAgainAndAgain(t, c, link, sized(3, 20))
}

func cutTrunk(t *testing.T) outcome {
	_, c, link := playOverTrunk(t)
	return cutAgainAndAgain(t, c, link, sized(2, 10))
}

func cutAgainAndAgain(t *testing.T, c *crowd, link *toxiproxy.Proxy, times int) outcome {
	for cuts := 1; cuts <= times; cuts++ {
		link.Stop()
		lasts(sized(time.Second, 5*time.Second))
		testkit.Must(t, link.Start())
		c.await("resume", func(r record) bool { return r.resumes >= cuts })
		c.awaitPlay()
	}
	return c.finish()
}

func silentLink(t *testing.T) outcome { return dropEverything(playOverLink(t)) }

func silentTrunk(t *testing.T) outcome { return dropEverything(playOverTrunk(t)) }

func dropEverything(w *world, c *crowd, link *toxiproxy.Proxy) outcome {
	for _, stream := range []string{"upstream", "downstream"} {
		// With no time given, this toxic drops all data and closes nothing.
		_, err := link.Toxics.AddToxicJson(strings.NewReader(fmt.Sprintf(`{"type":"timeout","stream":%q}`, stream)))
		testkit.Must(w.t, err)
	}
	lasts(12 * time.Second)
	if open := w.metric(w.Game, "tickhall_play_sockets"); open > 0 {
		w.t.Errorf("after 12 s of silence, the game server still has %v sockets", open)
	}
	link.Toxics.ResetToxics(w.t.Context())
	c.await("resume", func(r record) bool { return r.resumes > 0 })
	return c.finish()
}

func cutOffWholly(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	w.Game.Stop()
	address := testkit.ReserveAddress(t)
	toAuthserver, fromGateway := newLink(t, w.Auth.Address), newLink(t, address)
	lonely := w.AddGameServer("--listen", address, "--advertise-url", "http://"+fromGateway.Listen, "--authserver", "http://"+toAuthserver.Listen)
	c := w.play(w.guests(), w.URL)
	w.Game.Start()
	c.digUnbanked()
	toAuthserver.Stop()
	fromGateway.Stop()
	c.careless.Store(false)
	c.await("join another server", func(r record) bool { return r.stays == 2 && r.answered > 2*digsPerBank })
	testkit.Must(t, toAuthserver.Start())
	testkit.Must(t, fromGateway.Start())
	w.awaitRefusal(lonely)
	return c.finish()
}

// cutOffFromAuthserver has each account played twice at once, which is how gold gets duplicated.
func cutOffFromAuthserver(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	w.Game.Stop()
	toAuthserver := newLink(t, w.Auth.Address)
	lonely := w.AddGameServer("--authserver", "http://"+toAuthserver.Listen)
	accounts := w.guests()
	stale := w.play(accounts, w.URL)
	w.Game.Start()
	toAuthserver.Stop()
	fresh := w.play(accounts, w.URL)
	stale.awaitPlay()
	testkit.Must(t, toAuthserver.Start())
	w.awaitRefusal(lonely)
	for _, b := range stale.bots {
		testkit.Eventually(t, "the stale bots to be ended", func() bool { return b.look().ended != nil })
		if why := b.look().ended; !fault.LeaseLost.Is(why) && !fault.LoggedInElsewhere.Is(why) {
			t.Errorf("a stale bot was told %v", why)
		}
	}
	return fresh.finish()
}

func (w *world) awaitRefusal(server *stack.Service) {
	testkit.Eventually(w.t, "the late saves to be refused", func() bool {
		_, page := w.Get(server.AdminURL + "/metrics")
		return strings.Contains(page, refusedWrites) && w.metric(server, refusedWrites) > 0
	})
	w.audit()
}
