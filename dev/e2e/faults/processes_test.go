package faults_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func rollingRestart(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	w.Game.Stop()
	second := w.AddAuthserver()
	both := []string{"--authserver", w.Auth.URL + "," + second.URL}
	gateways := []*stack.Service{w.AddGateway(both...), w.AddGateway(both...)}
	games := []*stack.Service{w.AddGameServer(both...), w.AddGameServer(both...)}
	c := w.play(w.guests(), gateways[0].URL, gateways[1].URL)
	for _, authserver := range []*stack.Service{w.Auth, second} {
		authserver.Stop()
		c.awaitBanking() // through the other one
		authserver.Start()
	}
	c.careless.Store(true)
	// The first goes round twice, so that each has players when it stops.
	for _, game := range []*stack.Service{games[0], games[1], games[0]} {
		game.Stop()
		c.awaitPlay() // on the other one
		game.Start()
	}
	for _, gateway := range gateways {
		c.awaitPlay()
		gateway.Restart()
	}
	c.await("have been moved twice, and to resume", func(r record) bool { return r.stays > 2 && r.resumes > 0 })
	return c.finish()
}

// digUnbanked leaves play in the server's memory alone: with -full, most of a save interval.
func (c *crowd) digUnbanked() {
	c.careless.Store(true)
	lasts(sized(2*time.Second, saveInterval*3/2))
}

// awaitBanking waits until all that each bot has dug so far is confirmed.
func (c *crowd) awaitBanking() {
	for _, b := range c.bots {
		digs := b.look().digs
		testkit.Eventually(c.t, "saves to land", func() bool { return b.look().banked >= digs })
	}
}

func killGameServer(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	c := w.play(w.guests(), w.URL)
	w.AddGameServer()
	c.digUnbanked()
	w.Game.Kill()
	c.await("join another server", func(r record) bool { return r.stays == 2 })
	return c.finish()
}

func killOnlyGameServer(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	return w.killAndRestart(w.Game)
}

func killGateway(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	return w.killAndRestart(w.Gateway)
}

func killServeOnSQLite(t *testing.T) outcome {
	w := newWorld(t, stack.ServeProcess, stack.Options{Database: testkit.Database{Dir: t.TempDir()}})
	return w.killAndRestart(w.Game)
}

func killServeOnPostgres(t *testing.T) outcome {
	w := newWorld(t, stack.ServeProcess, stack.Options{})
	return w.killAndRestart(w.Game)
}

// killAndRestart takes 2 s over it, as a supervisor might.
func (w *world) killAndRestart(victim *stack.Service) outcome {
	c := w.play(w.guests(), w.URL)
	c.digUnbanked()
	w.confirm(w.Guest().Account.ID, 0)
	victim.Kill()
	lasts(2 * time.Second)
	victim.Start()
	c.await("come back", func(r record) bool { return r.stays+r.resumes > 1 })
	return c.finish()
}

func postgresDown(t *testing.T) outcome {
	database := newPostgres(t)
	w := newWorld(t, stack.Split, stack.Options{Database: testkit.Database{URL: database.url}})
	return w.outage(database.crash, database.start)
}

func authserverDown(t *testing.T) outcome {
	w := newWorld(t, stack.Split, stack.Options{})
	return w.outage(w.Auth.Kill, w.Auth.Start)
}

func (w *world) outage(begin, end func()) outcome {
	c := w.play(w.guests(), w.URL)
	w.confirm(w.Register("Ada").Account.ID, 0)
	logIn := func() error {
		return w.Call("login", "", service.LoginArgs{Username: "Ada", Password: stack.Password}, nil)
	}
	begin()
	for range sized(1, 6) {
		if err := logIn(); !fault.Unavailable.Is(err) {
			w.t.Errorf("a login during the outage got %v", err)
		}
		lasts(5 * time.Second)
	}
	for _, b := range c.bots {
		if r := b.look(); r.digs-r.banked < int64(sized(2*time.Second, 20*time.Second)/digInterval) {
			w.t.Errorf("account %d has %d digs, of which %d were confirmed: play stopped, or a confirmation was false", b.account, r.digs, r.banked)
		}
	}
	end()
	c.awaitBanking()
	w.audit()
	testkit.Must(w.t, logIn())
	return c.finish()
}
