package session_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestANewSocketReplacesOneThatLooksAlive(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		old, conn := r.seat()
		old.send(note(1, "up"))
		expectInput(t, conn, seat.Message)
		conn.Send(wire.Message{Body: []byte("got")})
		conn.Send(wire.Message{Body: []byte("missed")})
		conn.Flush(0, nil)
		old.expect(wire.ServerAck)
		old.expectNote(1, []byte("got"))
		old.rest = nil

		p := r.resume(old, conn, 1)
		old.expectGoodbye(fault.Replaced)
		old.send(note(2, "from the old socket"))
		old.send([]byte{99})
		if p.welcome.Received != 1 {
			t.Errorf("the WELCOME counts %d messages", p.welcome.Received)
		}
		tick(conn, 101)
		p.expect(wire.ServerTick)
		p.expectNote(2, []byte("missed"))
		p.sync()
		expectNoInput(t, conn)
	})
}

func TestAWrongResumeHarmsNobody(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		wrongToken, wrongCount := r.dial(), r.dial()
		wrongToken.send(wire.AppendResume(nil, p.welcome.Resume+"x", 0))
		wrongToken.expectGoodbye(fault.ResumeFailed)
		wrongCount.send(wire.AppendResume(nil, p.welcome.Resume, 1))
		wrongCount.expectGoodbye(fault.BadFrame)
		expectNoInput(t, conn)
		tick(conn, 101)
		p.expect(wire.ServerTick)
	})
}

func TestResumingGainsNoFreshBurst(t *testing.T) {
	onFakeTime(t, func(_ *testing.T, r *rig) {
		p, conn := r.seat()
		sendMoves := func() {
			for range 700 {
				p.send(wire.AppendMove(nil, nil))
			}
		}
		sendMoves()
		pass(0)
		for range 700 {
			conn.Next()
		}
		p = r.resume(p, conn, 0)
		sendMoves()
		p.expectGoodbye(fault.RateLimited)
	})
}

func TestASilentLinkIsNoticedAndHasItsGrace(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		for range 3 {
			pass(7 * time.Second)
			p.sync()
		}
		began := time.Now()
		p.expectClose(websocket.CloseGoingAway, "link_silent")
		if took := time.Since(began); took > 8*time.Second || !conn.Behind() {
			t.Errorf("silence was noticed after %v, and the client is behind: %v", took, conn.Behind())
		}
		conn.Send(wire.Message{Body: []byte("meanwhile")})
		pass(29 * time.Second)
		p = r.resume(p, conn, 0)
		conn.Flush(0, nil)
		p.expectNote(1, []byte("meanwhile"))

		_ = p.conn.Close()
		pass(30*time.Second - time.Millisecond)
		expectNoInput(t, conn)
		pass(time.Millisecond)
		expectInput(t, conn, seat.Gone)
		late := r.dial()
		late.send(wire.AppendResume(nil, p.welcome.Resume, 1))
		late.expectGoodbye(fault.ResumeFailed)
	})
}

func TestAMissedGoodbyeIsToldOnResuming(t *testing.T) {
	onFakeTime(t, func(_ *testing.T, r *rig) {
		for _, test := range []struct {
			ended, told fault.Kind
			after       time.Duration
		}{
			{fault.LoggedInElsewhere, fault.LoggedInElsewhere, 30 * time.Second},
			{fault.Moved, fault.ResumeFailed, 0},
			{fault.Kicked, fault.ResumeFailed, time.Minute},
		} {
			p, conn := r.seat()
			_ = p.conn.Close()
			conn.End(test.ended.New("while away"))
			pass(test.after)
			back := r.dial()
			back.send(wire.AppendResume(nil, p.welcome.Resume, 0))
			back.expectGoodbye(test.told)
		}
	})
}

func TestTwoResumesInOneTickGetOneWelcome(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		first, conn := r.seat()
		second, third := r.dial(), r.dial()
		second.send(wire.AppendResume(nil, first.welcome.Resume, 0))
		second.sync()
		if tick(conn, 101) {
			t.Error("a snapshot went to a socket that has had no WELCOME")
		}
		third.send(wire.AppendResume(nil, first.welcome.Resume, 0))
		second.expectGoodbye(fault.Replaced)
		expectInput(t, conn, seat.Resumed)
		expectNoInput(t, conn)
		r.welcome(third, conn)
	})
}

// echo is a room that sends each message back, until the player goes or ctx ends.
func echo(ctx context.Context, conn *session.Session) {
	ticker := time.NewTicker(2 * time.Millisecond)
	defer ticker.Stop()
	welcome := lobby
	for conn.Welcome(welcome); ctx.Err() == nil; <-ticker.C {
		welcome.Tick++
		for input := conn.Next(); input != nil; input = conn.Next() {
			switch input.Kind {
			case seat.Resumed:
				conn.Welcome(welcome)
			case seat.Message:
				conn.Send(wire.Message{Body: append([]byte(nil), input.Message.Body...)})
			case seat.Gone:
				return
			default:
			}
		}
		tick(conn, welcome.Tick)
	}
}

func TestEachMessageComesOnceThroughFortyCuts(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		var room sync.WaitGroup
		defer room.Wait()
		defer cancel()
		room.Go(func() { echo(ctx, <-r.admitted) })
		player, err := client.Dial(ctx, r.url, goodTicket, client.Options{Dialer: r.dialer})
		must := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		must(err)
		defer player.Close()
		sent, received, random := 0, 0, rand.New(rand.NewPCG(1, 2))
		send := func(count int) {
			for range count {
				sent++
				must(player.Post(wire.Message{Body: []byte(strconv.Itoa(sent))}))
			}
		}
		receiveUpTo := func(count int) {
			for received < count {
				message, err := player.Receive(ctx)
				must(err)
				if received++; string(message.Body) != strconv.Itoa(received) {
					t.Fatalf("message %s came where %d was due", message.Body, received)
				}
			}
		}
		for range 40 {
			send(random.IntN(20))
			receiveUpTo(sent - random.IntN(20))
			send(random.IntN(5))
			player.Close()
			send(random.IntN(5))
			must(player.Resume(ctx))
		}
		send(1)
		receiveUpTo(sent)
	})
}
