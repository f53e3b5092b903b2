package session_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAnUnknownProtocolIsRefusedAfterTheUpgrade(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		for _, query := range []string{"", "?protocol=2"} {
			p := r.dialURL(strings.Replace(r.url, "http", "ws", 1) + query)
			p.expectGoodbye(fault.UnsupportedProtocol)
			began := time.Now()
			p.expectClose(wire.CloseStatus, "unsupported_protocol")
			if waited := time.Since(began); waited != 2*time.Second {
				t.Errorf("the close came %v after the goodbye", waited)
			}
		}
	})
}

func TestASocketThatOpensAfterTheCloseIsToldWhy(t *testing.T) {
	onFakeTime(t, func(_ *testing.T, r *rig) {
		r.hub.Close(fault.ShuttingDown.New("the server is stopping"))
		p := r.dial()
		p.expectGoodbye(fault.ShuttingDown)
		p.expectClose(wire.CloseStatus, "shutting_down")
	})
}

func TestASocketWithNoTicketGetsOnlyPongsAndThenItsReason(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		mute, pinging, began := r.dial(), r.dial(), time.Now()
		for range 4 {
			pinging.sync()
			pass(time.Second)
		}
		pinging.expectGoodbye(fault.TicketTimeout)
		mute.expectGoodbye(fault.TicketTimeout)
		if waited := time.Since(began); waited != 5*time.Second {
			t.Errorf("the goodbye came after %v", waited)
		}
		pass(4 * time.Second)
		if open := r.metric("tickhall_play_sockets"); open != 0 {
			t.Errorf("%v sockets that never closed are still open", open)
		}
	})
}

func TestNothingOfTheWorldComesBeforeTheTicketIsVerified(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		forged := r.dial()
		forged.send(wire.AppendTicket(nil, "forged", 1))
		forged.expectGoodbye(fault.BadTicket)
		huge := r.dial()
		huge.send(wire.AppendTicket(nil, strings.Repeat("x", 1<<10), 1))
		huge.expectGoodbye(fault.TooLarge)

		waiting := r.dial()
		waiting.send(wire.AppendTicket(nil, slowTicket, 1))
		for range 15 {
			waiting.sync()
			pass(time.Second)
		}
		_ = waiting.conn.Close()
		pass(0)
		if r.hub.Players() != 0 {
			t.Error("a client that went before its WELCOME was given a grace")
		}
	})
}

func TestABotOutwaitsARoomThatIsSlowToOpen(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := client.Dial(ctx, r.url, slowTicket, client.Options{Dialer: r.dialer, Paced: true}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the wait ended with %v", err)
		}
	})
}

func TestPongsAreHeldForARandomTimeAndSaySo(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		var thirds [3]int
		for id := range uint16(300) {
			sent := r.clock.Now()
			p.send(wire.AppendPing(nil, id, 42))
			pong := p.expect(wire.ServerPong).Pong
			if pong.ID != id || pong.Arrived != sent || pong.Arrived+pong.Held != r.clock.Now() || pong.Held > 33_000 {
				t.Fatalf("ping %d, sent at %d and answered at %d, got %+v", id, sent, r.clock.Now(), pong)
			}
			thirds[pong.Held/11_001]++
		}
		if slices.Min(thirds[:]) < 40 {
			t.Errorf("the holds fell into the thirds of their range as %v", thirds)
		}
		if conn.Latency() != 42*time.Millisecond {
			t.Errorf("the latency is %v", conn.Latency())
		}
	})
}

func TestAClientFindsTheServersTimeOverALaggingLink(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		lagging := &websocket.Dialer{NetDial: func(network, address string) (net.Conn, error) {
			conn, err := r.dialer.NetDial(network, address)
			return lag.Wifi.Conn(conn, 1), err
		}}
		go func() { echo(t.Context(), <-r.admitted) }()
		player, err := client.Dial(t.Context(), r.url, goodTicket, client.Options{Dialer: lagging})
		if err != nil {
			t.Fatal(err)
		}
		if err := player.AwaitClock(t.Context(), 30); err != nil {
			t.Fatal(err)
		}
		off := time.Duration(player.Now()-r.clock.Now()) * time.Microsecond
		if off.Abs() > 3*time.Millisecond || player.Latency() < lag.Wifi.Base || player.Latency() > lag.Wifi.Base+lag.Wifi.Jitter {
			t.Errorf("the clock is off by %v, with a latency of %v", off, player.Latency())
		}
		player.Close()
		pass(time.Minute)
	})
}

func TestEachBadFrameIsNamedAndTouchesNobodyElse(t *testing.T) {
	var manyMoves []byte
	for range 5000 {
		manyMoves = wire.AppendMove(manyMoves, nil)
	}
	tests := map[string]struct {
		frame []byte
		want  fault.Kind
	}{
		"empty":                 {nil, fault.BadFrame},
		"unknown type":          {[]byte{99}, fault.BadFrame},
		"truncated":             {note(1, "body")[:7], fault.BadFrame},
		"a gap in numbers":      {note(2, ""), fault.BadFrame},
		"a second ticket":       {wire.AppendTicket(nil, goodTicket, 1), fault.BadFrame},
		"a tick not yet sent":   {wire.AppendClientAck(nil, lobby.Tick+1, 0), fault.BadFrame},
		"a message never sent":  {wire.AppendClientAck(nil, lobby.Tick, 1), fault.BadFrame},
		"an oversized message":  {note(1, strings.Repeat("x", maxMessage+1)), fault.TooLarge},
		"an oversized frame":    {make([]byte, 1<<20), fault.TooLarge},
		"a flood in one frame":  {manyMoves, fault.RateLimited},
		"no fault, but a LEAVE": {wire.AppendLeave(nil), fault.Left},
	}
	onEveryTransport(t, func(t *testing.T, r *rig) {
		bystander, bystanders := r.seat()
		for name, test := range tests {
			t.Log(name)
			p, conn := r.seat()
			p.send(test.frame)
			p.expectGoodbye(test.want)
			input := conn.Next()
			for input.Kind == seat.Move {
				input = conn.Next()
			}
			if input.Kind != seat.Gone {
				t.Errorf("the room got %+v", input)
			}
			expectNoInput(t, conn)
		}
		text, _ := r.seat()
		if err := text.conn.WriteMessage(websocket.TextMessage, []byte("{")); err != nil {
			t.Fatal(err)
		}
		text.expectGoodbye(fault.BadFrame)

		largest := strings.Repeat("x", maxMessage)
		bystander.send(note(1, largest))
		if got := expectInput(t, bystanders, seat.Message).Message.Body; string(got) != largest {
			t.Errorf("the largest message arrived as %d bytes", len(got))
		}
		tick(bystanders, 101)
		bystander.expect(wire.ServerTick)
	})
}

func TestRecordsOutOfTurnAreRefused(t *testing.T) {
	onFakeTime(t, func(_ *testing.T, r *rig) {
		for _, before := range [][]byte{nil, wire.AppendTicket(nil, slowTicket, 1)} {
			for _, record := range [][]byte{wire.AppendReady(nil), note(1, ""), wire.AppendMove(nil, nil), wire.AppendClientAck(nil, 0, 0)} {
				p := r.dial()
				p.send(slices.Concat(before, record))
				p.expectGoodbye(fault.BadFrame)
			}
		}
	})
}

func TestRandomFramesGetANamedError(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		source := rand.NewChaCha8([32]byte{1})
		for length := range 100 {
			p, _ := r.seat()
			frame := make([]byte, 40+length)
			_, _ = source.Read(frame)
			p.send(frame)
			if why := p.expect(wire.ServerGoodbye).Goodbye; !fault.BadFrame.Is(why) && frame[0] != byte(wire.ClientLeave) {
				t.Errorf("%x got %v", frame, why)
			}
		}
	})
}

func TestTheRatesAbsorbAStallButNotAFlood(t *testing.T) {
	for _, test := range []struct {
		size, perSecond int
		limit           string
	}{{1, 200, "200 messages a second"}, {8<<10 - 3, 8, "65536 bytes a second"}} {
		onFakeTime(t, func(t *testing.T, r *rig) {
			p, conn := r.seat()
			frame := wire.AppendMove(nil, make([]byte, test.size))
			sendSeconds := func(seconds int) (delivered int) {
				for range seconds * test.perSecond {
					p.send(frame)
				}
				pass(0)
				for input := conn.Next(); input != nil && input.Kind == seat.Move; input = conn.Next() {
					delivered++
				}
				return delivered
			}
			for range 3 {
				pass(5 * time.Second)
				if delivered := sendSeconds(5); delivered != 5*test.perSecond {
					t.Fatalf("only %d inputs came after a stall", delivered)
				}
			}
			sendSeconds(2)
			if why := p.expectGoodbye(fault.RateLimited); !strings.Contains(why, test.limit) {
				t.Errorf("%v does not name the limit", why)
			}
		})
	}
}

func TestAHostGetsHigherRatesAndWakesItsRoom(t *testing.T) {
	r := newRig(t, "batched", nil)
	p, wake := r.dial(), make(chan struct{}, 1)
	p.send(wire.AppendTicket(nil, goodTicket, 1))
	conn := <-r.admitted
	conn.SetRates(session.Rates{MaxMessage: 1 << 20, Messages: 200, Bytes: 1 << 20, Burst: time.Second})
	conn.WakeOnInput(wake)
	conn.Welcome(lobby)
	p.expect(wire.ServerWelcome)
	body := strings.Repeat("x", 1<<20)
	p.send(note(1, body))
	<-wake
	if !bytes.Equal(conn.Next().Message.Body, []byte(body)) || r.batchedSockets() != 0 {
		t.Error("the message was damaged, or waited for a batch")
	}
}

func TestAStuckRoomDoesNotHoardInput(t *testing.T) {
	onFakeTime(t, func(_ *testing.T, r *rig) {
		p, _ := r.seat()
		for range 2*1200 + 2 {
			pass(10 * time.Millisecond)
			p.send(wire.AppendMove(nil, nil))
		}
		p.expectGoodbye(fault.Unavailable)
	})
}

func TestAFullServerNamesItsLimit(t *testing.T) {
	r := newRig(t, "tcp", func(config *session.Config) { config.MaxPlayers, config.MaxSockets = 1, 2 })
	r.seat()
	second := r.dial()
	_, err := client.Dial(t.Context(), r.url, goodTicket, client.Options{})
	if why, _ := errors.AsType[*fault.Error](err); why == nil || !strings.Contains(why.Message, "limit of 2 sockets") {
		t.Errorf("a third socket got %v", err)
	}
	second.send(wire.AppendTicket(nil, goodTicket, 1))
	if why := second.expectGoodbye(fault.Unavailable); !strings.Contains(why, "limit of 1 players") {
		t.Errorf("a second player got %v", why)
	}
}

func TestAClientsCloseIsAnsweredAndFreesTheSocket(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		if err := p.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "bye")); err != nil {
			t.Fatal(err)
		}
		p.expectClose(websocket.CloseNormalClosure, "")
		testkit.Eventually(t, "the socket is freed", func() bool {
			return r.metric("tickhall_play_sockets")+r.batchedSockets() == 0
		})
		expectNoInput(t, conn)
	})
}

func TestEveryPingOfABurstGetsTimesThatAreTrue(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		p, _ := r.seat()
		sent := map[uint16]int64{}
		for id := range uint16(20) {
			sent[id] = r.clock.Now()
			p.send(wire.AppendPing(nil, id, 0))
		}
		for len(sent) > 0 {
			pong := p.expect(wire.ServerPong).Pong
			at, awaited := sent[pong.ID]
			if now := r.clock.Now(); !awaited || pong.Arrived < at || pong.Held < 0 || pong.Arrived+pong.Held > now {
				t.Fatalf("a ping sent at %d and answered by %d got %+v", at, now, pong)
			}
			delete(sent, pong.ID)
		}
	})
}
