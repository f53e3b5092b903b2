package main

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// sampleEvery shares no factor with the crowd's phases or a room's size, so the sample is in all of them.
	sampleEvery = 13
	// A light bot acknowledges and pings as often as a full one.
	ticksPerAck, ticksPerPing = 3, 10
)

// sampled makes a crowd of light bots, with some full ones that decode and time every snapshot.
func sampled(full, light bots.Join) bots.Join {
	return func(ctx context.Context, bot *bots.Bot) (bots.Connection, error) {
		if bot.Number%sampleEvery == 0 {
			return full(ctx, bot)
		}
		return light(ctx, bot)
	}
}

// lightBot sends what a full bot does, but reads only as often as it acknowledges, and only counts its snapshots.
type lightBot struct {
	bot    *bots.Bot
	socket *lightSocket
	// take reports whether a frame is a snapshot, and next returns what to send, if anything.
	take   func(frame []byte) (bool, error)
	next   func() []byte
	plays  bool
	ticks  int
	failed chan error
}

func (b *lightBot) read() error {
	return b.socket.read(func(frame []byte) error {
		isSnapshot, err := b.take(frame)
		if b.bot.Traffic(len(frame), 0); isSnapshot {
			b.plays = true
			b.bot.UntimedSnapshot()
		}
		return err
	})
}

func (b *lightBot) Send() {
	var err error
	if b.ticks++; b.ticks%ticksPerAck == 0 {
		err = b.read()
	}
	if frame := b.next(); err == nil && len(frame) > 0 {
		err = b.socket.write(frame)
		b.bot.Traffic(0, len(frame))
	}
	if err != nil && len(b.failed) == 0 {
		b.failed <- err
	}
}

func (b *lightBot) Wait(ctx context.Context) error {
	select {
	case err := <-b.failed:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *lightBot) Leave(context.Context) { b.socket.close() }

func joinBaselineLightly(url string, walk bots.Walk, queue chan struct{}) bots.Join {
	return func(ctx context.Context, bot *bots.Bot) (bots.Connection, error) {
		queue <- struct{}{}
		defer func() { <-queue }()
		socket, err := dialLight(ctx, url, nil)
		return &lightBot{
			bot: bot, socket: socket, failed: make(chan error, 1),
			take: func([]byte) (bool, error) { return true, nil }, next: newTutorialWalker(walk, bot).state,
		}, err
	}
}

// lightGuest is the play protocol of a light bot.
type lightGuest struct {
	walk   bots.Walk
	number int
	driver *bots.Driver
	tick   int64
	sent   int
	frame  []byte
}

func joinLightly(guests bots.Guests) bots.Join {
	return func(ctx context.Context, bot *bots.Bot) (bots.Connection, error) {
		gateway := client.Gateway{URL: guests.URL, HTTP: guests.HTTP}
		if _, err := gateway.Guest(ctx); err != nil {
			return nil, err
		}
		ticket, err := gateway.Ticket(ctx, service.JoinRequest{Level: guests.Level})
		if err != nil {
			return nil, err
		}
		socket, err := dialLight(ctx, client.SocketURL(ticket.URL), bot.Dialer.TLSClientConfig)
		if err != nil {
			return nil, err
		}
		guest := &lightGuest{walk: guests.Walk, number: bot.Number}
		b := &lightBot{bot: bot, socket: socket, take: guest.take, next: guest.next, failed: make(chan error, 1)}
		for err = socket.write(wire.AppendTicket(nil, ticket.Ticket, movewire.Version)); err == nil && !b.plays; {
			pause(ctx, wire.TickInterval/2)
			err = errors.Join(ctx.Err(), b.read())
		}
		if err != nil {
			socket.close()
		}
		return b, err
	}
}

// take stops at the first record of the world, since all that concerns the bot itself comes before it.
func (g *lightGuest) take(frame []byte) (isSnapshot bool, err error) {
	var record wire.ServerRecord
	for err == nil && len(frame) > 0 && wire.ServerType(frame[0]) <= wire.ServerMove {
		if frame, err = wire.DecodeServer(frame, wire.Flat, &record); err != nil {
			break
		}
		switch record.Type {
		case wire.ServerGoodbye:
			err = record.Goodbye
		case wire.ServerWelcome:
			g.driver, g.tick = bots.NewDriver(record.Welcome, g.walk, g.number), record.Welcome.Tick
		case wire.ServerTick:
			isSnapshot, g.tick = true, wire.WidenTick(record.Tick, g.tick)
		case wire.ServerMove:
			err = g.driver.Receive(record.Payload)
		default:
		}
	}
	return isSnapshot, err
}

func (g *lightGuest) next() []byte {
	frame := g.frame[:0]
	if g.sent++; g.sent == 1 {
		frame = wire.AppendReady(frame)
	}
	// The server is on this machine, so its time is the date.
	if payload := g.driver.Payload(time.Now().UnixMicro()); payload != nil {
		frame = wire.AppendMove(frame, payload)
	}
	if g.sent%ticksPerAck == 0 {
		frame = wire.AppendClientAck(frame, g.tick, 0)
	}
	if (g.sent+g.number/sampleEvery)%ticksPerPing == 0 {
		frame = wire.AppendPing(frame, uint16(g.sent), 1)
	}
	g.frame = frame
	return frame
}
