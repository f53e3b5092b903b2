package play_test

import (
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

// joinDeaf takes a seat and never reads.
func (c *cluster) joinDeaf() {
	ticket, err := c.guest().Ticket(c.ctx, lobby)
	c.must(err)
	conn, response, err := websocket.DefaultDialer.Dial(client.SocketURL(ticket.URL), nil)
	c.must(err)
	c.must(response.Body.Close())
	c.t.Cleanup(func() { _ = conn.Close() })
	c.must(conn.WriteMessage(websocket.BinaryMessage, wire.AppendTicket(nil, ticket.Ticket, step.Version)))
}

func TestClientsThatFloodOrNeverReadCostTheOthersNoMessage(t *testing.T) {
	c := newCluster(t)
	server := c.start(daemon.Config{
		Limits: daemon.Limits{MaxServerMessage: 512 << 10, MaxQueue: 1 << 20},
		Game: func(room *gameserver.Room) {
			gameserver.Handle(room, "count", func(*gameserver.Player, any) (int, error) { return len(room.Players()), nil })
			gameserver.Listen(room, "shout", func(*gameserver.Player, any) error {
				room.Broadcast("noise", make([]byte, 128<<10))
				return nil
			})
		},
	})
	honest, flooder := c.join(c.guest(), lobby), c.join(c.guest(), lobby)
	c.joinDeaf()
	players := func() (count int) {
		c.must(honest.Request(c.ctx, "count", nil, &count))
		return count
	}
	testkit.Eventually(t, "all three are seated", func() bool { return players() == 3 })

	var flood sync.WaitGroup
	flood.Go(func() {
		for flooder.WriteFrame(wire.AppendPing(nil, 0, 0)) == nil {
			continue
		}
	})
	c.want(fault.RateLimited, flooder.Wait(c.ctx))
	flood.Wait()
	for range 9 {
		c.must(honest.Send("shout", nil))
		c.must(honest.ReceiveNote(c.ctx, "noise", nil))
	}
	if count := players(); count != 1 || c.metric(server, "tickhall_play_goodbyes_total") != 2 {
		t.Errorf("%d players are left, after %v goodbyes", count, c.metric(server, "tickhall_play_goodbyes_total"))
	}
}
