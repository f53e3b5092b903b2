package bots

import (
	"time"

	"github.com/gorilla/websocket"
)

// Bot is a member of a Crowd, as its Connection sees it.
type Bot struct {
	// Number counts from zero.
	Number int
	// Dialer opens sockets that the crowd reads in batches.
	Dialer *websocket.Dialer

	crowd      *Crowd
	connection Connection
	// The crowd's lock guards these.
	lastSnapshot, counted time.Time
}

func (b *Bot) note(change func(*Tally)) {
	b.crowd.mu.Lock()
	defer b.crowd.mu.Unlock()
	change(b.crowd.tally)
}

// Snapshot notes that one came, and how many entities are in view.
func (b *Bot) Snapshot(visible int) {
	now := time.Now()
	b.note(func(t *Tally) {
		if !b.lastSnapshot.IsZero() {
			t.gaps.add(now.Sub(b.lastSnapshot))
			t.visible += int64(visible)
		}
		b.countSnapshot(now)
	})
}

// UntimedSnapshot notes one that came in the last few ticks. It counts as delivered, and adds no gap.
func (b *Bot) UntimedSnapshot() { b.note(func(*Tally) { b.countSnapshot(time.Now()) }) }

func (b *Bot) countSnapshot(now time.Time) {
	if b.lastSnapshot.IsZero() {
		b.counted = now
	} else {
		b.crowd.tally.snapshots++
		b.countUpTo(now)
	}
	b.lastSnapshot = now
}

func (b *Bot) countUpTo(moment time.Time) {
	if !b.counted.IsZero() && moment.After(b.counted) {
		b.crowd.tally.played += moment.Sub(b.counted)
		b.counted = moment
	}
}

// Traffic notes the payload bytes of a message that came in or went out.
func (b *Bot) Traffic(in, out int) {
	b.note(func(t *Tally) {
		t.bytesIn += int64(in)
		t.bytesOut += int64(out)
		t.sent += int64(min(out, 1))
	})
}

// RoundTrip notes how long a message took to the server and back.
func (b *Bot) RoundTrip(took time.Duration) { b.note(func(t *Tally) { t.roundTrips.add(took) }) }
