package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// ErrLost means that a socket ended with no goodbye. Resume may mend that.
var ErrLost = errors.New("the play socket was lost")

// Options change how a Player behaves. The zero value plays as the add-on does.
type Options struct {
	// Dialer is websocket.DefaultDialer if it is nil.
	Dialer *websocket.Dialer
	// StepVersion is that of this build if it is zero.
	StepVersion int64
	// HoldReady leaves it to the caller to send READY.
	HoldReady bool
	// OnRecord sees each record once the world has taken it. It runs on the
	// socket's reader, with the Player locked, and must keep no bytes.
	OnRecord func(world *wire.Mirror, record *wire.ServerRecord)
	// DropMessages keeps no messages for Receive, for a bot that never calls it.
	DropMessages bool
	// Paced promises a Move every tick, once joined. Pings and ACKs ride on those, so no timer runs for them.
	Paced bool
	// OnTraffic gets the size of each frame, and OnRoundTrip the time of each
	// ping less its hold. Both run with the Player locked.
	OnTraffic   func(in, out int)
	OnRoundTrip func(time.Duration)
}

// Player is a stay in one room. It pings and acknowledges by itself, and is
// safe for concurrent use.
type Player struct {
	url     string
	options Options

	mu      sync.Mutex
	conn    *websocket.Conn
	changed chan struct{} // made by a waiter, and closed by the next change
	// over is closed when conn ends. Wait sleeps on it, and so through every frame.
	over chan struct{}
	// ended is why conn is over, or nil.
	ended    error
	welcome  wire.Welcome
	welcomed bool
	ready    bool
	transfer wire.Transfer
	world    wire.Mirror
	clock    clock
	mail     mail
	stats    Stats
	frame    []byte

	lastWrite time.Time
	lastAck   time.Time
	ackIsOwed bool
}

// Stats counts a Player's traffic, in payload bytes.
type Stats struct {
	BytesIn, BytesOut, Snapshots int64
}

// Dial opens a play socket, and returns once the first snapshot is in, or in a
// relay room the WELCOME.
func Dial(ctx context.Context, url, ticket string, options Options) (*Player, error) {
	p := &Player{url: url, options: options, ready: !options.HoldReady}
	if err := p.connect(ctx, wire.AppendTicket(nil, ticket, cmp.Or(options.StepVersion, movewire.Version))); err != nil {
		return nil, err
	}
	return p, nil
}

// Resume goes on over a new socket, and drops the old one if it is still open.
func (p *Player) Resume(ctx context.Context) error {
	p.mu.Lock()
	p.end(ErrLost)
	first := wire.AppendResume(nil, p.welcome.Resume, p.mail.received)
	p.mu.Unlock()
	return p.connect(ctx, first)
}

func (p *Player) connect(ctx context.Context, first []byte) error {
	conn, response, err := cmp.Or(p.options.Dialer, websocket.DefaultDialer).DialContext(ctx, SocketURL(p.url), nil)
	if errors.Is(err, websocket.ErrBadHandshake) {
		return refusal(response)
	} else if err != nil {
		return err
	}
	conn.SetReadLimit(wire.MaxServerFrame)
	p.mu.Lock()
	if p.conn != nil {
		p.end(ErrLost) // Another Resume got here first.
	}
	p.conn, p.ended, p.welcomed, p.ackIsOwed = conn, nil, false, false
	p.over = make(chan struct{})
	snapshots := p.stats.Snapshots
	_ = p.write(p.clock.appendPing(first)) // A failure shows below.
	p.mu.Unlock()
	go p.read(conn)
	if p.options.Paced {
		// No Move comes while the room opens, and the server drops a silent socket.
		joined := make(chan struct{})
		defer close(joined)
		go p.keepUp(conn, joined)
	}
	err = p.await(ctx, func() bool { return p.welcomed && (p.stats.Snapshots > snapshots || p.welcome.Mode == "relay") })
	if err != nil {
		p.Close()
	}
	return err
}

// Welcome returns the last WELCOME.
func (p *Player) Welcome() wire.Welcome {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.welcome
}

// Stats returns the traffic so far.
func (p *Player) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stats
}

// Look calls look with the world as it is now. The Player is locked meanwhile.
func (p *Player) Look(look func(world *wire.Mirror)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	look(&p.world)
}

// Await looks at the world after each frame, until holds is true or the socket ends.
func (p *Player) Await(ctx context.Context, holds func(world *wire.Mirror) bool) error {
	return p.await(ctx, func() bool { return holds(&p.world) })
}

// Wait returns why the socket ended: the goodbye, or ErrLost.
func (p *Player) Wait(ctx context.Context) error {
	for {
		p.mu.Lock()
		over, ended := p.over, p.ended
		p.mu.Unlock()
		if ended != nil {
			return ended
		}
		select {
		case <-over:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *Player) await(ctx context.Context, holds func() bool) error {
	for {
		changed, err := p.check(holds)
		if changed == nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// check returns a channel to wait on, or else the outcome.
func (p *Player) check(holds func() bool) (<-chan struct{}, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if holds() {
		return nil, nil // Nothing to wait for, and no failure.
	}
	if p.ended != nil {
		return nil, p.ended
	}
	if p.changed == nil {
		p.changed = make(chan struct{})
	}
	return p.changed, nil
}

func (p *Player) wake() {
	if p.changed != nil {
		close(p.changed)
		p.changed = nil
	}
}

// Ready says that the scene is loaded. It is needed only with Options.HoldReady.
func (p *Player) Ready() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ready = true
	return p.play(wire.AppendReady(p.frame[:0]))
}

// Move sends a movement payload.
func (p *Player) Move(payload []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.play(wire.AppendMove(p.frame[:0], payload))
}

// WriteFrame sends any bytes as one frame.
func (p *Player) WriteFrame(frame []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.write(frame)
}

// Leave ends the stay, and waits for the server to confirm it.
func (p *Player) Leave(ctx context.Context) error {
	defer p.Close()
	if err := p.WriteFrame(wire.AppendLeave(nil)); err != nil {
		return err
	}
	if err := p.Wait(ctx); !fault.Left.Is(err) {
		return err
	}
	return nil
}

// Close drops the socket with no word, as a cut link would.
func (p *Player) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.end(fmt.Errorf("%w: it was closed here", ErrLost))
}

func (p *Player) end(why error) {
	if p.ended == nil {
		p.ended = why
		_ = p.conn.Close()
		close(p.over)
		p.wake()
	}
}
