package deliveries

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/outbox"
)

// Shown is a delivery as people read it.
type Shown struct {
	SenderName string    `json:"sender_name,omitempty"`
	Value      string    `json:"value"`
	SentAt     time.Time `json:"sent_at"`
	Returned   string    `json:"returned,omitempty"`
}

// Show returns up to about so many of the deliveries that wait for a character, or with 0 all of them.
func Show(ctx context.Context, q database.Querier, character int64, most int) (shown []Shown, err error) {
	wanted := service.DeliveryRange{Character: character}
	for most == 0 || len(shown) < most {
		page, err := List(ctx, q, wanted)
		if err != nil || len(page) == 0 {
			return shown, err
		}
		for _, d := range page {
			shown = append(shown, Shown{d.SenderName, literal.FormatEncoded(d.Value), time.UnixMicro(d.SentAt).UTC(), d.Returned})
			wanted.After = d.ID
		}
	}
	return shown, nil
}

// Export returns what waits for a character, or nil.
func Export(ctx context.Context, q database.Querier, character int64) (any, error) {
	shown, err := Show(ctx, q, character, 0)
	if len(shown) == 0 {
		return nil, err
	}
	return shown, err
}

// Orphan is for a character that is about to be deleted. What others sent to it waits for [ReturnOrphans].
func Orphan(ctx context.Context, tx *database.Tx, character int64) error {
	if err := outbox.Lock(ctx, tx, service.Dispatches.Name); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE deliveries SET character_id = NULL,
			awaited_claim = (SELECT l.claim FROM leases l JOIN characters c ON c.account_id = l.account_id WHERE c.id = $1)
		WHERE character_id = $1 AND sender_id <> $1`, character)
	return err
}

// A room that still runs the deleted character may have taken a delivery and passed its content on.
const returnable = `FROM deliveries d WHERE character_id IS NULL AND NOT EXISTS (SELECT 1 FROM leases WHERE claim = d.awaited_claim)`

// ReturnOrphans sends the deliveries of deleted characters back to their senders.
func ReturnOrphans(ctx context.Context, db *database.DB) error {
	for {
		if found, err := database.Column[bool](db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 `+returnable+`)`)); err != nil || !found {
			return err
		}
		if err := db.Tx(ctx, func(tx *database.Tx) error { return returnSome(ctx, tx) }); err != nil {
			return err
		}
	}
}

func returnSome(ctx context.Context, tx *database.Tx) error {
	if err := outbox.Lock(ctx, tx, service.Dispatches.Name); err != nil {
		return err
	}
	orphans, err := database.All(ctx, tx, func(row database.Row) (d service.Dispatch, err error) {
		err = row.Scan(&d.Sender, &d.Value, &d.SentAt)
		return d, err
	}, `DELETE FROM deliveries WHERE id IN (SELECT id `+returnable+` LIMIT 100) RETURNING coalesce(sender_id, 0), value, sent_at`)
	for i := 0; i < len(orphans) && err == nil; i++ {
		_, err = add(ctx, tx, orphans[i].Sender, orphans[i], fault.CharacterNotFound.Code)
	}
	return err
}
