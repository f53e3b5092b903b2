package play_test

import (
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/testkit"
)

func (c *cluster) report(player *client.Player, position geom.Vec) {
	c.t.Helper()
	c.must(player.AwaitClock(c.ctx, 1))
	c.must(player.Move(movewire.AppendReport(nil, movewire.Report{Time: player.Now(), Position: position}, 2)))
}

func TestTwoPlayersSeeEachOtherComeAndGo(t *testing.T) {
	c := newCluster(t)
	server := c.start(daemon.Config{Limits: daemon.Limits{EmptyRoomTimeout: 200 * time.Millisecond}})
	ada, bob := c.join(c.guest(), lobby), c.join(c.guest(), lobby)
	place, id := geom.Vec{X: 120, Y: -2}, ada.Welcome().Entity
	c.report(ada, place)
	c.report(bob, geom.Vec{})
	c.must(bob.Await(c.ctx, func(world *wire.Mirror) bool { return world.Find(id) != nil && world.Position(world.Find(id)) == place }))
	c.must(ada.Leave(c.ctx))
	c.must(bob.Await(c.ctx, func(world *wire.Mirror) bool { return world.Find(id) == nil }))
	c.must(bob.Leave(c.ctx))

	for _, name := range []string{"tickhall_players", "tickhall_play_sockets", "tickhall_rooms", "tickhall_leases"} {
		testkit.Eventually(t, name+" falls to zero", func() bool { return c.metric(server, name) == 0 })
	}
	for _, name := range []string{"tick_seconds", "play_sent_bytes_total", "play_received_bytes_total", "play_goodbyes_total"} {
		if c.metric(server, "tickhall_"+name) == 0 {
			t.Errorf("tickhall_%s counted nothing", name)
		}
	}
}

func TestOfAHundredUsesOfATicketOneGetsTheWorld(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	account := c.guest()
	ticket, err := account.Ticket(c.ctx, lobby)
	c.must(err)
	var (
		sockets          sync.WaitGroup
		seated, welcomes atomic.Int64
		resumeToken      string
	)
	for range 100 {
		sockets.Go(func() {
			sawWorld := false
			options := client.Options{OnRecord: func(_ *wire.Mirror, record *wire.ServerRecord) {
				if record.Type != wire.ServerPong && record.Type != wire.ServerGoodbye && !sawWorld {
					sawWorld = true
					welcomes.Add(1)
				}
			}}
			player, err := client.Dial(c.ctx, ticket.URL, ticket.Ticket, options)
			// A database that is too busy to answer has given no verdict yet.
			for fault.Unavailable.Is(err) {
				player, err = client.Dial(c.ctx, ticket.URL, ticket.Ticket, options)
			}
			if err == nil && seated.Add(1) == 1 {
				resumeToken = player.Welcome().Resume
				player.Close()
			} else if !fault.BadTicket.Is(err) {
				t.Errorf("a later use got %v", err)
			}
		})
	}
	sockets.Wait()
	if seated.Load() != 1 || welcomes.Load() != 1 {
		t.Errorf("%d sockets were seated, and %d got more than pongs and a goodbye", seated.Load(), welcomes.Load())
	}
	for _, secret := range []string{ticket.Ticket, resumeToken, account.Token} {
		if strings.Contains(c.log.String(), secret) {
			t.Errorf("the secret %q is in the log", secret)
		}
	}
}

func TestAForgedOrStrayTicketIsRefused(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	ticket, err := c.guest().Ticket(c.ctx, lobby)
	c.must(err)
	other := c.start(daemon.Config{})
	_, err = client.Dial(c.ctx, other.url, ticket.Ticket, client.Options{})
	c.want(fault.BadTicket, err)
	for _, forged := range []string{"", ticket.Ticket[1:], strings.Repeat("x", 900)} {
		_, err = client.Dial(c.ctx, ticket.URL, forged, client.Options{})
		c.want(fault.BadTicket, err)
	}
}

func TestATicketOpensNoSocketAfterThirtySeconds(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	// A player keeps the room open, so that nothing but its age is wrong with the ticket.
	c.join(c.guest(), lobby)
	account := c.guest()
	ticket, err := account.Ticket(c.ctx, lobby)
	c.must(err)
	stack.Exec(t, c.data, `UPDATE tickets SET expires_at = expires_at - $1 WHERE claim IS NULL`, (30 * time.Second).Microseconds())

	_, err = client.Dial(c.ctx, ticket.URL, ticket.Ticket, client.Options{OnRecord: func(_ *wire.Mirror, record *wire.ServerRecord) {
		if record.Type != wire.ServerPong && record.Type != wire.ServerGoodbye {
			t.Errorf("an expired ticket got a record of type %d", record.Type)
		}
	}})
	c.want(fault.BadTicket, err)
	c.earn(c.join(account, lobby), 1, 1)
}

func TestAPositionThatIsNoNumberEndsOnlyItsSender(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	bystander := c.join(c.guest(), lobby)
	for _, x := range []float64{math.NaN(), math.Inf(1)} {
		player := c.join(c.guest(), lobby)
		c.report(player, geom.Vec{X: x})
		c.want(fault.BadFrame, player.Wait(c.ctx))
	}
	c.earn(bystander, 1, 1)
}

func TestASecondLoginEndsTheFirstAndGetsItsSave(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	account := c.guest()
	first := c.join(account, lobby)
	c.earn(first, 9007199254740993, 9007199254740993)
	second := c.join(account, lobby)
	c.want(fault.LoggedInElsewhere, first.Wait(c.ctx))
	c.earn(second, 0, 9007199254740993)

	// One who is away when it happens learns of it on resuming, and so does not fight back.
	second.Close()
	third := c.join(account, lobby)
	c.want(fault.LoggedInElsewhere, second.Resume(c.ctx))
	c.must(account.Call(c.ctx, "logout", service.LogoutArgs{Everywhere: true}, nil))
	c.want(fault.LoggedOut, third.Wait(c.ctx))
}

func TestAPlayerKeepsTheirEntityThroughTwentyCuts(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	player := c.join(c.guest(), lobby)
	id := player.Welcome().Entity
	c.report(player, geom.Vec{X: 5})
	for range 20 {
		c.must(player.Send("earn", 1))
		player.Close()
		c.must(player.Send("earn", 10))
		c.must(player.Resume(c.ctx))
	}
	c.earn(player, 0, 220)
	c.must(player.Await(c.ctx, func(world *wire.Mirror) bool { return world.Find(id) != nil && world.Position(world.Find(id)).X == 5 }))
}

func TestAPanicEndsOneRoomAndFreesItsPlayers(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{})
	account := c.guest()
	player, elsewhere := c.join(account, lobby), c.join(c.guest(), service.JoinRequest{Level: "lobby", Create: true})
	c.must(player.Send("panic", nil))
	c.want(fault.RoomCrashed, player.Wait(c.ctx))
	c.earn(elsewhere, 1, 1)
	c.earn(c.join(account, service.JoinRequest{Level: "lobby", Create: true}), 1, 1)
}

func TestARoomOverTheLimitIsRefused(t *testing.T) {
	c := newCluster(t)
	c.start(daemon.Config{Limits: daemon.Limits{MaxRooms: 1}})
	fresh := service.JoinRequest{Level: "lobby", Create: true}
	ticket, err := c.guest().Ticket(c.ctx, fresh)
	c.must(err)
	c.join(c.guest(), fresh)
	_, err = client.Dial(c.ctx, ticket.URL, ticket.Ticket, client.Options{})
	if why, _ := errors.AsType[*fault.Error](err); why == nil || !strings.Contains(why.Message, "limit of 1 rooms") {
		t.Errorf("got %v", err)
	}
}
