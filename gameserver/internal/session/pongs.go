package session

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// maxHold, in µs, spans a frame at 30 fps. Without a random hold, replies lock
	// to the client's frames and all wait equally long to be polled, which skews its clock.
	maxHold = 33_000
	// maxHeld is more pings than pile up in an honest stall. The rest go unanswered.
	maxHeld = 64
)

// pongs are the clock replies that a socket holds back, soonest first.
type pongs struct {
	held  []wire.Pong // Held is the time that was drawn
	timer *time.Timer
	frame []byte
}

func due(pong wire.Pong) int64 { return pong.Arrived + pong.Held }

func (p *pongs) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

func (ps *playSocket) holdPong(id uint16, arrived int64) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p := &ps.pongs
	if len(p.held) == maxHeld || ps.over.Load() {
		return
	}
	p.held = append(p.held, wire.Pong{ID: id, Arrived: arrived, Held: rand.Int64N(maxHold + 1)}) // Not a secret.
	slices.SortFunc(p.held, func(a, b wire.Pong) int { return cmp.Compare(due(a), due(b)) })
	ps.awaitPong(ps.hub.config.Clock.Now())
}

func (ps *playSocket) awaitPong(now int64) {
	p := &ps.pongs
	wait := time.Duration(due(p.held[0])-now) * time.Microsecond
	if p.timer == nil {
		p.timer = time.AfterFunc(wait, ps.sendPongs)
	} else {
		p.timer.Reset(wait)
	}
}

func (ps *playSocket) sendPongs() {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.over.Load() {
		return
	}
	p, now := &ps.pongs, ps.hub.config.Clock.Now()
	p.frame = p.frame[:0]
	for len(p.held) > 0 && due(p.held[0]) <= now {
		pong := p.held[0]
		pong.Held = now - pong.Arrived
		p.frame, p.held = wire.AppendPong(p.frame, pong), slices.Delete(p.held, 0, 1)
	}
	if len(p.frame) > 0 && !ps.congested() {
		ps.hub.metrics.sentBytes.Add(float64(ps.transport.Write(p.frame)))
	}
	if len(p.held) > 0 {
		ps.awaitPong(now)
	}
}
