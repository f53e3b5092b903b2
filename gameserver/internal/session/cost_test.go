package session_test

import (
	"io"
	"net"
	"runtime"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/wire"
)

// barePlayer plays both ends of a steady tick and allocates nothing itself, so
// that what is measured is the session's.
type barePlayer struct {
	client  net.Conn
	conn    *session.Session
	number  int64
	scratch []byte
}

func newBarePlayer(p *peer, conn *session.Session) *barePlayer {
	_ = p.conn.SetReadDeadline(time.Time{})
	return &barePlayer{client: p.conn.NetConn(), conn: conn, number: lobby.Tick, scratch: make([]byte, 0, 128)}
}

var filler = wire.AppendMove(nil, make([]byte, 59))

// report sends a MOVE and an ACK, in a WebSocket frame whose mask is zero.
func (b *barePlayer) report(tb testing.TB) {
	const header = "\x82\x80\x00\x00\x00\x00"
	frame := wire.AppendClientAck(wire.AppendMove(append(b.scratch, header...), filler[:32]), b.number, 0)
	frame[1] += byte(len(frame) - len(header))
	if _, err := b.client.Write(frame); err != nil {
		tb.Fatal(err)
	}
}

// tick takes the inputs and sends a snapshot of 64 bytes.
func (b *barePlayer) tick() {
	for b.conn.Next() != nil {
		continue
	}
	if b.number++; !b.conn.Behind() {
		b.conn.Flush(b.number, append(wire.AppendTick(b.scratch, b.number), filler...))
	}
}

func (b *barePlayer) read(tb testing.TB) {
	if _, err := io.ReadFull(b.client, b.scratch[:2+64]); err != nil {
		tb.Fatal(err)
	}
}

func memoryInUse() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc + stats.StackInuse)
}

// BenchmarkMemory counts heap and stacks, with the test's own end of each socket.
func BenchmarkMemory(b *testing.B) {
	const count = 500
	for b.Loop() {
		r := newRig(b, "batched", nil)
		r.batched = false // Waiting for each socket to change hands would take long.
		before := memoryInUse()
		for range count {
			player := newBarePlayer(r.seat())
			for range 3 {
				player.report(b)
				player.tick()
				player.read(b)
			}
		}
		b.ReportMetric((memoryInUse()-before)/count/1024, "KiB/player")
	}
}
