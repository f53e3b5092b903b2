package client

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	burstPings    = 10
	burstInterval = 75 * time.Millisecond
	// pingInterval makes two a second, as the add-on sends, when pings ride on the frames of ticks.
	pingInterval = 475 * time.Millisecond
	keptSamples  = 32
)

// clock follows the server's time by the tightest bounds among recent samples.
// It steps where the add-on's slews, since nothing is drawn by it.
type clock struct {
	start    time.Time
	lastPing time.Time
	pings    int
	sentAt   [keptSamples]int64 // by ping id
	samples  [keptSamples]sample
	count    int
	offset   int64
	latency  time.Duration
}

// sample proves that the offset lies between its bounds.
type sample struct{ least, most int64 }

func (c *clock) local() int64 { return time.Since(c.start).Microseconds() }

func (c *clock) pingIsDue() bool {
	if c.pings < burstPings {
		return time.Since(c.lastPing) >= burstInterval
	}
	return time.Since(c.lastPing) >= pingInterval
}

func (c *clock) appendPing(frame []byte) []byte {
	if c.lastPing = time.Now(); c.pings == 0 {
		c.start = c.lastPing
	}
	c.pings++
	c.sentAt[c.pings%keptSamples] = c.local()
	return wire.AppendPing(frame, uint16(c.pings), uint16(c.latency.Milliseconds()))
}

func (c *clock) take(pong wire.Pong) (roundTrip time.Duration, known bool) {
	if uint16(c.pings)-pong.ID >= keptSamples {
		return 0, false
	}
	tightest := sample{least: pong.Arrived + pong.Held - c.local(), most: pong.Arrived - c.sentAt[pong.ID%keptSamples]}
	c.samples[c.count%keptSamples] = tightest
	c.count++
	roundTrip = time.Duration(tightest.most-tightest.least) * time.Microsecond
	for _, kept := range c.samples[:min(c.count, keptSamples)] {
		tightest = sample{max(tightest.least, kept.least), min(tightest.most, kept.most)}
	}
	halfWidth := (tightest.most - tightest.least) / 2
	c.offset, c.latency = tightest.least+halfWidth, time.Duration(max(0, halfWidth))*time.Microsecond
	return roundTrip, true
}

// AwaitClock waits for so many clock samples. One is enough for Now to mean something.
func (p *Player) AwaitClock(ctx context.Context, samples int) error {
	return p.await(ctx, func() bool { return p.clock.count >= samples })
}

// Now returns the server's time, in microseconds since the Unix epoch.
func (p *Player) Now() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.clock.count == 0 {
		return p.welcome.Start + p.world.Tick*wire.TickMicros
	}
	return p.clock.local() + p.clock.offset
}

// Latency returns the least one-way latency of late, which also bounds the error of Now.
func (p *Player) Latency() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.clock.latency
}
