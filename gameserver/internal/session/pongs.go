package session

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// maxHold spans a frame at 30 fps. Without a random hold, replies lock to the
	// client's frames and all wait equally long to be polled, which skews its clock.
	maxHold = 33 * time.Millisecond
	// maxHeld is more pings than pile up in an honest stall. The rest go unanswered.
	maxHeld = 64
)

// heldPong is a clock reply that waits for one of the poller's passes, so that many share a wake-up.
type heldPong struct {
	wire.Pong
	pass int64
}

// pongSchedule has the sockets that hold a pong for each coming pass.
type pongSchedule struct {
	mu     sync.Mutex
	byPass map[int64][]*playSocket
}

func (ps *playSocket) holdPong(id uint16, arrived int64) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if len(ps.pongs) == maxHeld || ps.over.Load() {
		return
	}
	pass, wait := socket.NextPass(time.Now())
	later := rand.Int64N(int64(maxHold / socket.BatchInterval)) // Not a secret.
	pass, wait = pass+later, wait+time.Duration(later)*socket.BatchInterval
	ps.pongs = append(ps.pongs, heldPong{wire.Pong{ID: id, Arrived: arrived}, pass})
	ps.hub.pongs.add(ps, pass, wait)
}

func (p *pongSchedule) add(ps *playSocket, pass int64, wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byPass[pass] = append(p.byPass[pass], ps); len(p.byPass[pass]) == 1 {
		time.AfterFunc(wait, func() { p.send(pass) })
	}
}

func (p *pongSchedule) send(pass int64) {
	p.mu.Lock()
	due := p.byPass[pass]
	delete(p.byPass, pass)
	p.mu.Unlock()
	var frame []byte
	for _, ps := range due {
		frame = ps.writePongs(frame[:0], pass)
	}
	// A pong states when it left, so it cannot wait for other frames.
	for _, ps := range due {
		ps.transport.Flush()
	}
}

func (ps *playSocket) writePongs(frame []byte, pass int64) []byte {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	now := ps.hub.config.Clock.Now()
	ps.pongs = slices.DeleteFunc(ps.pongs, func(pong heldPong) bool {
		if pong.pass == pass {
			pong.Held = now - pong.Arrived
			frame = wire.AppendPong(frame, pong.Pong)
		}
		return pong.pass == pass
	})
	if len(frame) > 0 && !ps.over.Load() && !ps.congested() {
		ps.hub.metrics.sentBytes.Add(float64(ps.transport.Write(frame)))
	}
	return frame
}
