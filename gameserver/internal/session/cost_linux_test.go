package session_test

import (
	"io"
	"net"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/internal/protocol/wire"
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

func TestASteadyTickAllocatesNothing(t *testing.T) {
	for _, transport := range []string{"tcp", "batched", "batched trunk"} {
		t.Run(transport, func(t *testing.T) {
			p, conn := newRig(t, transport, nil).seat()
			player := newBarePlayer(p, conn)
			if allocations := testing.AllocsPerRun(100, func() {
				player.report(t)
				for conn.Next() == nil {
					runtime.Gosched()
				}
				player.tick()
				player.read(t)
			}); allocations != 0 {
				t.Errorf("a report and a snapshot took %v allocations", allocations)
			}
		})
	}
}

func seatMany(r *rig, count int) []*barePlayer {
	r.batched = false // Waiting for each socket to change hands would take long.
	players := make([]*barePlayer, count)
	for i := range players {
		players[i] = newBarePlayer(r.seat())
	}
	return players
}

// play runs ticks in real time. The reports of each are spread over it, a millisecond's worth at once.
func play(tb testing.TB, players []*barePlayer, ticks int) {
	const slots = int(wire.TickInterval / time.Millisecond)
	ticker := time.NewTicker(time.Millisecond)
	defer ticker.Stop()
	for range ticks {
		for group := range slices.Chunk(players, len(players)/slots) {
			<-ticker.C
			for _, player := range group {
				player.report(tb)
			}
		}
		for _, player := range players {
			player.tick()
		}
		for _, player := range players {
			player.read(tb)
		}
	}
}

// BenchmarkReading counts the CPU of the whole process, with the clients' own reads and writes.
func BenchmarkReading(b *testing.B) {
	for _, transport := range []string{"tcp", "batched"} {
		b.Run(transport, func(b *testing.B) {
			const ticks = 40
			players := seatMany(newRig(b, transport, nil), 500)
			play(b, players, 2)
			before := cpuUsed(b)
			for b.Loop() {
				play(b, players, ticks)
			}
			b.ReportMetric(float64((cpuUsed(b)-before).Microseconds())/float64(b.N*ticks*len(players)), "cpu-µs/player/tick")
		})
	}
}

func cpuUsed(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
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
		before := memoryInUse()
		play(b, seatMany(r, count), 3)
		b.ReportMetric((memoryInUse()-before)/count/1024, "KiB/player")
	}
}
