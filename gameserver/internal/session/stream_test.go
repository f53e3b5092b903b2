package session_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestInputsReachTheRoomOnceAndInOrder(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		before := r.clock.Now()
		p.send(slices.Concat(wire.AppendReady(nil), wire.AppendMove(nil, []byte("go")), note(1, "a"), wire.AppendReady(nil)))
		p.send(slices.Concat(note(1, "a"), note(2, "b")))
		expectInput(t, conn, seat.Ready)
		if move := expectInput(t, conn, seat.Move); string(move.Payload) != "go" || move.At < before || move.At > r.clock.Now() {
			t.Errorf("the move is %+v", move)
		}
		for _, want := range []string{"a", "b"} {
			if got := expectInput(t, conn, seat.Message).Message.Body; string(got) != want {
				t.Errorf("got the message %q, want %q", got, want)
			}
		}
		expectNoInput(t, conn)

		conn.Send(wire.Message{Body: []byte("c")})
		tick(conn, 101)
		p.expect(wire.ServerTick)
		want := wire.AppendMessage(wire.AppendServerAck(nil, 2), wire.Message{Number: 1, Body: []byte("c")})
		if !bytes.Equal(p.rest, want) {
			t.Errorf("the tick's frame goes on with %x, want %x", p.rest, want)
		}
	})
}

func TestLargeMessagesArriveWholeBeforeTheGoodbye(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		body := bytes.Repeat([]byte("0123456789abcde"), (4<<20)/15)
		for range 2 {
			conn.Send(wire.Message{Body: body})
		}
		for number := 1; number <= 2; number++ {
			testkit.Eventually(t, "the socket takes the next message", func() bool {
				conn.Flush(0, nil)
				return r.metric("tickhall_play_sent_bytes_total") > float64(number*len(body))
			})
			p.expectNote(int64(number), body)
		}
		conn.Send(wire.Message{Body: body[:1<<20]})
		conn.Send(wire.Message{Body: []byte("last")})
		conn.End(fault.Kicked.New("out"))
		p.expectNote(3, body[:1<<20])
		p.expectNote(4, []byte("last"))
		p.expectGoodbye(fault.Kicked)
	})
}

func TestSnapshotsStopTwoSecondsPastTheLastAck(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		number, newest := lobby.Tick, lobby.Tick
		sentOf := func(ticks int) (sent int) {
			for range ticks {
				if number++; tick(conn, number) {
					p.expect(wire.ServerTick)
					sent, newest = sent+1, number
				}
			}
			return sent
		}
		if sent := sentOf(200); sent != 40 {
			t.Errorf("%d snapshots went unacknowledged", sent)
		}
		p.send(wire.AppendClientAck(nil, lobby.Tick+10, 0))
		p.sync()
		if sent := sentOf(200); sent != 10 {
			t.Errorf("acknowledging 10 snapshots made room for %d", sent)
		}
		// On past the end of the 16 bits of a tick.
		for ; number < 70_000; number += 1000 {
			p.send(wire.AppendClientAck(nil, newest, 0))
			p.sync()
			if sent := sentOf(40); sent != 40 {
				t.Fatalf("at tick %d, a client that had acknowledged all got %d of 40", number, sent)
			}
		}
	})
}

func TestAClientThatNeverReadsIsEndedAndBlocksNobody(t *testing.T) {
	for name, lies := range map[string]bool{"it acknowledges nothing": false, "it acknowledges what it has not read": true} {
		t.Run(name, func(t *testing.T) {
			onFakeTime(t, func(t *testing.T, r *rig) {
				p, conn := r.seat()
				padding := wire.AppendMove(nil, make([]byte, 4<<10))
				began, number, newest := time.Now(), lobby.Tick, lobby.Tick
				for ; conn.Next() == nil; pass(wire.TickInterval) {
					if number++; !conn.Behind() {
						conn.Flush(number, append(wire.AppendTick(nil, number), padding...))
						newest = number
					}
					if p.send(wire.AppendPing(nil, 0, 0)); lies {
						p.send(wire.AppendClientAck(nil, newest, 0))
					}
				}
				if took := time.Since(began); took < 30*time.Second || took > 35*time.Second {
					t.Errorf("the client was ended after %v", took)
				}
				if held := r.metric("tickhall_play_sent_bytes_total"); held > 300<<10 {
					t.Errorf("the server held %v bytes for it", held)
				}
				p.skipToGoodbye(fault.TooSlow)
			})
		})
	}
}

func (p *peer) skipToGoodbye(wanted fault.Kind) {
	p.t.Helper()
	record, err := p.next()
	for err == nil && record.Type != wire.ServerGoodbye {
		record, err = p.next()
	}
	if err != nil || record.Goodbye.Code != wanted.Code {
		p.t.Fatalf("the socket ended with %v and the goodbye %v, want %s", err, record.Goodbye, wanted.Code)
	}
}

func TestTheQueueOfMessagesIsCapped(t *testing.T) {
	onFakeTime(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		body := make([]byte, 1<<20)
		for range 15 {
			conn.Send(wire.Message{Body: body})
		}
		expectNoInput(t, conn)
		conn.Send(wire.Message{Body: body})
		expectInput(t, conn, seat.Gone)
		p.expectGoodbye(fault.TooSlow)
	})
}

func TestMessagesThatTheRoomNeverTookFailBeforeTheGoodbye(t *testing.T) {
	onEveryTransport(t, func(t *testing.T, r *rig) {
		p, conn := r.seat()
		p.send(slices.Concat(note(1, "taken"), note(2, "untaken")))
		p.sync()
		expectInput(t, conn, seat.Message)
		conn.End(fault.Moved.New("you moved"))
		p.expect(wire.ServerAck)
		if failure := p.expect(wire.ServerMessage).Message; failure.Kind != wire.Failure || failure.Name != fault.Moved.Code {
			t.Errorf("got %+v, want a failure", failure)
		}
		p.expectGoodbye(fault.Moved)
	})
}
