package gametest

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// WithKey opens the keyed room of that key. With [WithSavesOf], it gets the
// save that an earlier room of the same level and key left, which must have closed.
func WithKey(key string) Option { return func(o *options) { o.key = key } }

// WithTrustedSettings is [WithSettings] for a room that rules made.
func WithTrustedSettings(settings any) Option {
	return func(o *options) { o.settings, o.trusted = settings, true }
}

// takeRoomSave does what a server does before it starts a keyed room.
func (l *ledger) takeRoomSave(t testing.TB, level, key string) (save service.Record) {
	t.Helper()
	if key == "" {
		return save
	}
	l.TakeRecords(t.Context(), []string{service.RoomSaveKey(level, key)}, func(records []service.Record, err error) {
		if err == nil {
			save = records[0]
		}
	})
	if save.Key == "" {
		t.Fatalf("the room %q of %s is still open; call Shutdown on it first", key, level)
	}
	return save
}

// transfer grants every trip. It writes the spawn point where a ticket would be, and the settings in place of a URL.
func transfer(_ context.Context, accounts []int64, to service.Destination) ([]service.Ticket, error) {
	return slices.Repeat([]service.Ticket{{Level: to.Level, Key: to.Key, Ticket: to.Spawn, URL: string(to.Settings)}}, len(accounts)), nil
}

// DestinationRoom returns the key that the game sent the player to, or the settings of their fresh room.
func (c *Client) DestinationRoom() (key string, settings map[string]any) {
	for _, transfer := range Received[wire.Transfer](c, wire.MoveNote) {
		_ = json.Unmarshal([]byte(transfer.URL), &settings) // With no settings, there is no JSON.
		return transfer.Key, settings
	}
	return "", nil
}
