package uplink_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/deliveries"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/store/records"
)

// hoard is gold that is in no purse: in a guild's vault, a delivery or a chest.
type hoard struct{ Gold int }

// errand is what a player asks of the guild. Its amount may be negative.
type errand struct {
	Guild  uint64
	Amount int
	// Vault is 0 or 1, and To a character.
	Vault int
	To    int64
}

func vaultKey(guild uint64, vault int) string { return fmt.Sprintf("guilds/%d/%d", guild, vault) }
func taxKey(guild uint64) string              { return fmt.Sprint("taxes/", guild) }

func addTo(record *gameserver.Record, amount int) error {
	var vault hoard
	if err := record.Decode(&vault); err != nil {
		return err
	}
	return record.Set(hoard{vault.Gold + amount})
}

// setUpGuild adds the ways in which gold leaves a purse and comes back.
func (b *bank) setUpGuild(room *gameserver.Room) {
	note := func(event string) func(error) {
		return func(err error) {
			if coded, ok := errors.AsType[*gameserver.Error](err); ok {
				event = "updates refused with " + coded.Code
			} else if err != nil {
				b.w.Error(err)
			}
			b.count(event)
		}
	}
	// It does not check that its player is still there.
	gameserver.Listen(room, "deposit", func(p *gameserver.Player, e errand) error {
		own := purseOf(p)
		room.Records().Update(vaultKey(e.Guild, e.Vault), func(vault *gameserver.Record) error {
			own.Gold -= e.Amount
			return addTo(vault, e.Amount)
		}, note("deposits"))
		return nil
	})
	gameserver.Listen(room, "shift", func(_ *gameserver.Player, e errand) error {
		room.Records().UpdateMany([]string{vaultKey(e.Guild, e.Vault), vaultKey(e.Guild, 1-e.Vault)}, func(vaults []*gameserver.Record) error {
			return errors.Join(addTo(vaults[0], -e.Amount), addTo(vaults[1], e.Amount))
		}, note("shifts between two vaults"))
		return nil
	})
	gameserver.HandleLater(room, "open vaults", func(_ *gameserver.Player, guild uint64, reply func(any, error)) {
		room.Records().UpdateMany([]string{vaultKey(guild, 0), vaultKey(guild, 1)},
			func([]*gameserver.Record) error { return nil }, func(err error) { reply(nil, err) })
	})
	gameserver.Listen(room, "tax", func(p *gameserver.Player, e errand) error {
		b.count("additions to a counter")
		purseOf(p).Gold -= e.Amount
		return errors.Join(room.Records().Add(taxKey(e.Guild), int64(e.Amount-1)), room.Records().Add(taxKey(e.Guild), 1))
	})
	gameserver.Listen(room, "gift", func(p *gameserver.Player, e errand) error {
		purseOf(p).Gold -= e.Amount
		return p.Deliver(gameserver.Recipient{Character: e.To}, hoard{e.Amount})
	})
	room.OnDelivery(func(p *gameserver.Player, delivery *gameserver.Delivery) bool {
		var gift hoard
		err := delivery.Decode(&gift)
		purseOf(p).Gold += gift.Gold
		if b.count("deliveries taken"); delivery.Returned != "" {
			b.count("deliveries that came back")
		}
		return err == nil
	})
	gameserver.Listen(room, "stow", func(p *gameserver.Player, e errand) error {
		if room.Key() != "" {
			b.count("uses of a chest")
			purseOf(p).Gold -= e.Amount
			gameserver.RoomSaved(room, "chest", hoard{}).Gold += e.Amount
		}
		return nil
	})
	gameserver.Handle(room, "chest", func(*gameserver.Player, any) (hoard, error) {
		return *gameserver.RoomSaved(room, "chest", hoard{}), nil
	})
}

// fold does two authservers' folding. Their Run would wait on real sockets, which stops simulated time.
func (w *world) fold() *database.DB {
	db := dbtest.Open(w, database.Location(w.database))
	ctx, stop := context.WithCancel(context.Background())
	var folding sync.WaitGroup
	for range 2 {
		box := outbox.New(db, slog.Default())
		outbox.Handle(box, service.Additions, records.FoldAdditions)
		outbox.Handle(box, service.Dispatches, deliveries.Folder(slog.Default()))
		folding.Go(func() {
			for ctx.Err() == nil {
				if err := errors.Join(box.Fold(ctx, service.Additions.Name), box.Fold(ctx, service.Dispatches.Name)); err != nil && ctx.Err() == nil {
					w.Error(err)
				}
				time.Sleep(time.Second)
			}
		})
	}
	w.Cleanup(func() {
		stop()
		folding.Wait()
	})
	return db
}

// guildGold returns what the database has in a guild's vaults and its counter.
func (b *bank) guildGold(guild uint64) (int, error) {
	taxes, err := records.Count(b.w.Context(), b.db, taxKey(guild))
	total := int(taxes)
	for vault := range 2 {
		stored, failure := records.Read(b.w.Context(), b.db, vaultKey(guild, vault))
		var held hoard
		if failure == nil && len(stored.Value) > 0 {
			failure = variant.Unmarshal(stored.Value, &held)
		}
		total, err = total+held.Gold, errors.Join(err, failure)
	}
	return total, err
}
