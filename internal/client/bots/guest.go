package bots

import (
	"context"
	"net/http"
	"sync"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// Guests are bots that log in to a Tickhall gateway and play a level, in any mode.
type Guests struct {
	URL, Level, GameVersion string
	Walk                    Walk
	// HTTP makes the calls to the gateway. See NewHTTP.
	HTTP *http.Client
}

// NewHTTP returns a client that keeps a connection for each join that a crowd makes at once.
func NewHTTP() *http.Client {
	return &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: joinsAtOnce}}
}

// guest is one bot's Connection. The lock of its player comes before its own.
type guest struct {
	Guests
	bot     *Bot
	gateway client.Gateway

	mu     sync.Mutex
	player *client.Player
	driver *Driver
	broken error
}

// Join is a Join.
func (g Guests) Join(ctx context.Context, bot *Bot) (Connection, error) {
	b := &guest{Guests: g, bot: bot, gateway: client.Gateway{URL: g.URL, HTTP: g.HTTP}}
	if _, err := b.gateway.Guest(ctx); err != nil {
		return nil, err
	}
	player, err := b.gateway.Join(ctx, service.JoinRequest{Level: g.Level, GameVersion: g.GameVersion}, client.Options{
		Dialer: bot.Dialer, Paced: true, DropMessages: true, OnRecord: b.takeRecord, OnTraffic: bot.Traffic, OnRoundTrip: bot.RoundTrip,
	})
	if err != nil {
		return nil, err
	}
	if level.Mode(player.Welcome().Mode) == level.Relay {
		_ = player.Leave(ctx) // The refusal below matters more.
		return nil, fault.BadRequest.New("%q is a relay room, whose packets only its game knows; name a level with a world", g.Level)
	}
	b.player = player
	return b, nil
}

func (b *guest) takeRecord(world *wire.Mirror, record *wire.ServerRecord) {
	switch record.Type {
	case wire.ServerTick:
		b.bot.Snapshot(world.Len())
		b.mu.Lock()
		defer b.mu.Unlock()
		b.driver.watch(world)
	case wire.ServerWelcome:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.driver = NewDriver(record.Welcome, b.Walk, b.bot.Number)
	case wire.ServerMove:
		b.mu.Lock()
		defer b.mu.Unlock()
		if err := b.driver.Receive(record.Payload); err != nil {
			b.broken = err
		}
	default:
	}
}

func (b *guest) Send() {
	b.mu.Lock()
	player, driver, broken := b.player, b.driver, b.broken
	b.mu.Unlock()
	if broken != nil {
		player.Close()
		return
	}
	now := player.Now()
	b.mu.Lock()
	payload := driver.Payload(now)
	b.mu.Unlock()
	if payload != nil {
		_ = player.Move(payload)
	}
}

// Wait follows the bot through portals.
func (b *guest) Wait(ctx context.Context) error {
	for {
		next, err := b.gateway.Follow(ctx, b.player)
		b.mu.Lock()
		if err == nil {
			b.player = next
		} else if b.broken != nil {
			err = b.broken
		}
		b.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

func (b *guest) Leave(ctx context.Context) { _ = b.player.Leave(ctx) } // The seat is freed after its grace in any case.
