package session_test

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func onTrunks(t *testing.T, test func(t *testing.T, r *rig)) {
	t.Helper()
	for _, transport := range []string{"trunk", "batched tls trunk"} {
		t.Run(transport, func(t *testing.T) { test(t, newRig(t, transport, nil)) })
	}
}

func (r *rig) noteTrunk(conn net.Conn, state http.ConnState) {
	if state == http.StateHijacked {
		r.lastTrunk.Store(&conn)
		r.trunksMade.Add(1)
	}
}

// playTick has a message go up and a snapshot come down.
func playTick(p *peer, conn *session.Session, number int64) {
	p.t.Helper()
	p.send(append(wire.AppendClientAck(nil, lobby.Tick+number-1, 0), note(number, "up")...))
	expectInput(p.t, conn, seat.Message)
	tick(conn, lobby.Tick+number)
	p.expect(wire.ServerTick)
	p.expect(wire.ServerAck)
}

func TestAClientThatNeverReadsHoldsUpNobodyOnItsTrunk(t *testing.T) {
	onTrunks(t, func(t *testing.T, r *rig) {
		deaf, deafs := r.seat()
		bystander, bystanders := r.seat()
		// This is more than the kernel's buffers take, so the rest can only wait on the game server.
		body, sent := bytes.Repeat([]byte("x"), 1<<20), int64(15)
		for range sent {
			deafs.Send(wire.Message{Body: body})
		}
		for number := int64(1); number <= 40; number++ {
			deafs.Flush(0, nil)
			playTick(bystander, bystanders, number)
		}
		if passed := r.metric("tickhall_gateway_relayed_bytes_total"); !deafs.Behind() || passed > 12<<20 {
			t.Errorf("the gateway took %v bytes for a client that reads none, which is behind: %v", passed, deafs.Behind())
		}
		caughtUp := make(chan struct{})
		go func() {
			defer close(caughtUp)
			for range sent {
				if record, err := deaf.next(); err != nil || !bytes.Equal(record.Message.Body, body) {
					t.Errorf("once it read again, the client got a record of type %d and %v", record.Type, err)
					return
				}
			}
		}()
		testkit.Eventually(t, "the game server sends the rest", func() bool {
			deafs.Flush(0, nil)
			return r.metric("tickhall_play_sent_bytes_total") > float64(sent<<20)
		})
		<-caughtUp
		if made := r.trunksMade.Load(); made != 1 {
			t.Errorf("the two players took %d trunks", made)
		}
	})
}

func TestAClientThatFloodsHoldsUpNobodyOnItsTrunk(t *testing.T) {
	onTrunks(t, func(t *testing.T, r *rig) {
		flooder, _ := r.seat()
		bystander, bystanders := r.seat()
		var flood sync.WaitGroup
		defer flood.Wait()
		defer flooder.conn.NetConn().Close()
		flood.Go(func() {
			frame := wire.AppendMove(nil, make([]byte, 32<<10))
			for range 2000 {
				if flooder.conn.WriteMessage(websocket.BinaryMessage, frame) != nil {
					return
				}
			}
		})
		for number := int64(1); number <= 20; number++ {
			playTick(bystander, bystanders, number)
		}
		flooder.expectGoodbye(fault.RateLimited)
		playTick(bystander, bystanders, 21)
		if made := r.trunksMade.Load(); made != 1 {
			t.Errorf("the two players took %d trunks", made)
		}
	})
}

func TestThePlayersOfATrunkThatIsCutResumeWithNothingLost(t *testing.T) {
	onTrunks(t, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		var rooms sync.WaitGroup
		defer rooms.Wait()
		defer cancel()
		players := make([]*client.Player, 3)
		for i := range players {
			rooms.Go(func() { echo(ctx, <-r.admitted) })
			var err error
			players[i], err = client.Dial(ctx, r.url, goodTicket, client.Options{Dialer: r.dialer})
			testkit.Must(t, err)
			defer players[i].Close()
		}
		const cuts, each = 5, 20
		for sent := range cuts * each {
			for _, player := range players {
				testkit.Must(t, player.Post(wire.Message{Body: []byte(strconv.Itoa(sent))}))
			}
			if sent%each != each/2 {
				continue
			}
			testkit.Must(t, (*r.lastTrunk.Load()).Close())
			for _, player := range players {
				if err := player.Wait(ctx); !errors.Is(err, client.ErrLost) {
					t.Fatalf("the cut reached a player as %v", err)
				}
				testkit.Must(t, player.Resume(ctx))
			}
		}
		for _, player := range players {
			for due := range cuts * each {
				if message, err := player.Receive(ctx); err != nil || string(message.Body) != strconv.Itoa(due) {
					t.Fatalf("message %q and the error %v came where %d was due", message.Body, err, due)
				}
			}
		}
		if made := r.trunksMade.Load(); made != cuts+1 {
			t.Errorf("%d cuts took %d trunks", cuts, made)
		}
	})
}

func TestAFullServerRefusesAStreamAndKeepsTheTrunk(t *testing.T) {
	r := newRig(t, "trunk", func(config *session.Config) { config.MaxSockets = 1 })
	p, conn := r.seat()
	if why := r.dial().expectGoodbye(fault.Unavailable); !bytes.Contains([]byte(why), []byte("limit of 1 sockets")) {
		t.Errorf("a second socket got %q", why)
	}
	playTick(p, conn, 1)
}
