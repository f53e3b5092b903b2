package faults_test

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

const botsPerRow = 4

// crowd is the bots of one row.
type crowd struct {
	*world
	bots []*bot
	// careless bots do not bank, so that only the save interval stores their digs.
	careless, resting atomic.Bool
	// insistent bots join again after their room has ended for good, as a player would.
	insistent atomic.Bool
	leave     func()
}

func (w *world) guests() (accounts []service.Session) {
	for range botsPerRow {
		accounts = append(accounts, w.Guest())
	}
	return accounts
}

// play starts a bot for each account, at the gateways in turn, and waits until each has banked.
func (w *world) play(accounts []service.Session, gateways ...string) *crowd {
	ctx, cancel := context.WithCancel(w.t.Context())
	var running sync.WaitGroup
	c := &crowd{world: w, leave: func() {
		cancel()
		running.Wait()
	}}
	w.t.Cleanup(c.leave)
	web := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	for i, account := range accounts {
		b := &bot{
			crowd: c, account: account.Account.ID, dugAt: map[int64]int64{},
			door: &client.Gateway{URL: gateways[i%len(gateways)], HTTP: web, Token: account.AccessToken},
		}
		w.confirm(b.account, 0)
		c.bots = append(c.bots, b)
		running.Go(func() { b.run(ctx) })
	}
	c.await("bank", func(r record) bool { return r.banked > 0 })
	return c
}

// await waits until a condition has held for each bot. None may end meanwhile.
func (c *crowd) await(what string, holds func(record) bool) {
	c.t.Helper()
	for _, b := range c.bots {
		testkit.Eventually(c.t, "each bot to "+what, func() bool {
			r := b.look()
			if r.ended != nil {
				c.t.Fatalf("account %d ended before it could %s: %v", b.account, what, r.ended)
			}
			return holds(r)
		})
	}
}

// awaitPlay waits until each bot has had all its digs answered, well after this call.
func (c *crowd) awaitPlay() {
	c.t.Helper()
	since := time.Now().Add(2 * digInterval)
	c.await("play again", func(r record) bool { return r.answeredAt.After(since) && r.sent-r.answered <= 1 })
}

// outcome is the worst that any bot of a row has been through.
type outcome struct {
	pause, lostPlay time.Duration
	lostDigs, gold  int64
	resumes, joins  int
}

// finish has the bots leave, and checks that the database holds just what they last saw.
func (c *crowd) finish() (worst outcome) {
	c.t.Helper()
	c.awaitPlay()
	c.resting.Store(true)
	c.await("have each dig answered", func(r record) bool { return r.answered == r.sent })
	c.leave()
	testkit.Eventually(c.t, "every lease to be let go", func() bool { return c.count("leases WHERE holder IS NOT NULL") == 0 })
	wallets := c.wallets()
	for _, b := range c.bots {
		r := b.look()
		if stored := wallets[b.account].Digs; r.ended != nil || stored != r.digs {
			c.t.Errorf("account %d left with %d digs (error: %v), and its save has %d", b.account, r.digs, r.ended, stored)
		}
		worst = outcome{
			pause: max(worst.pause, r.longestPause), lostPlay: max(worst.lostPlay, r.lostPlay), lostDigs: max(worst.lostDigs, r.lostDigs),
			resumes: max(worst.resumes, r.resumes), joins: max(worst.joins, r.stays-1),
		}
	}
	worst.gold = c.audit()
	return worst
}
