// Package deliveries stores what was sent to characters, until a room takes it into their save.
//
//	outbox.Handle(box, service.Dispatches, deliveries.Folder(log))
//	waiting, err := deliveries.List(ctx, db, service.DeliveryRange{Character: id})
//
// Every row is added under the outbox's lock of the topic, so ids grow in the order of commits.
package deliveries

import (
	"context"
	"log/slog"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/outbox"
)

// Folder returns the outbox's folder of service.Dispatches.
func Folder(log *slog.Logger) func(context.Context, *database.Tx, []service.Dispatch) error {
	return func(ctx context.Context, tx *database.Tx, dispatches []service.Dispatch) error {
		for _, dispatch := range dispatches {
			err := deliver(ctx, tx, dispatch)
			if fault.CharacterNotFound.Is(err) || fault.DeliveriesFull.Is(err) {
				var isKept bool
				if isKept, err = add(ctx, tx, dispatch.Sender, dispatch, fault.From(err).Code); err == nil && !isKept {
					log.Warn("a delivery was dropped, since neither its recipient nor a sender exists", "to", dispatch.To, "name", dispatch.Name)
				}
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

// Send delivers without the outbox, and so can fail with fault.CharacterNotFound.
func Send(ctx context.Context, tx *database.Tx, dispatch service.Dispatch) error {
	if err := outbox.Lock(ctx, tx, service.Dispatches.Name); err != nil {
		return err
	}
	return deliver(ctx, tx, dispatch)
}

func deliver(ctx context.Context, tx *database.Tx, dispatch service.Dispatch) error {
	to := dispatch.To
	if dispatch.Name != "" {
		// Postgres refuses a NUL in text, and no name has one.
		named, err := character.Find(ctx, tx, strings.ReplaceAll(dispatch.Name, "\x00", "\uFFFD"))
		if err != nil {
			return err
		}
		to = named.ID
	}
	// What the rules send has nowhere to go back to, so no player can keep a payout from another.
	if dispatch.Sender != 0 {
		if err := checkTakes(ctx, tx, to, dispatch.Sender); err != nil {
			return err
		}
	}
	isKept, err := add(ctx, tx, to, dispatch, "")
	if err == nil && !isKept {
		err = fault.CharacterNotFound.New("no character has the id %d", to)
	}
	return err
}

// checkTakes refuses a blocked sender as a full mailbox would, so that they lose nothing and are not told of the block.
func checkTakes(ctx context.Context, tx *database.Tx, to, sender int64) error {
	// The count stops at the limit, since far more may wait, and every other delivery waits for this one.
	refuses, err := database.Column[bool](tx.QueryRow(ctx, `SELECT
		(SELECT count(*) FROM (SELECT 1 FROM deliveries WHERE character_id = $1 ORDER BY id LIMIT $3) oldest) >= $3
		OR EXISTS (SELECT 1 FROM characters r JOIN blocks b ON b.account_id = r.account_id
			JOIN characters s ON s.account_id = b.blocked_id WHERE r.id = $1 AND s.id = $2)`, to, sender, service.MaxDeliveries))
	if refuses {
		return fault.DeliveriesFull.New("that character takes no more deliveries")
	}
	return err
}

// add reports false if the character does not exist.
func add(ctx context.Context, tx *database.Tx, to int64, dispatch service.Dispatch, returned string) (bool, error) {
	added, err := tx.Exec(ctx, `INSERT INTO deliveries (character_id, sender_id, value, sent_at, returned)
		SELECT id, (SELECT id FROM characters WHERE id = $2), $3, $4, $5 FROM characters WHERE id = $1`,
		to, dispatch.Sender, dispatch.Value, dispatch.SentAt, returned)
	return added > 0, err
}

// Count returns how many deliveries wait for a character.
func Count(ctx context.Context, q database.Querier, character int64) (int, error) {
	return database.Column[int](q.QueryRow(ctx, `SELECT count(*) FROM deliveries WHERE character_id = $1`, character))
}

// List answers service.ListDeliveries.
func List(ctx context.Context, q database.Querier, wanted service.DeliveryRange) ([]service.Delivery, error) {
	return database.All(ctx, q, func(row database.Row) (d service.Delivery, err error) {
		err = row.Scan(&d.ID, &d.Sender, &d.SenderName, &d.Value, &d.SentAt, &d.Returned)
		return d, err
	}, `SELECT d.id, coalesce(s.id, 0), coalesce(s.name, ''), d.value, d.sent_at, d.returned
		FROM deliveries d LEFT JOIN characters s ON s.id = d.sender_id
		WHERE d.character_id = $1 AND d.id > $2 ORDER BY d.id LIMIT $3`, wanted.Character, wanted.After, service.DeliveriesInPage)
}

// News answers service.NewDeliveries.
func News(ctx context.Context, q database.Querier, cursor service.DeliveryCursor) (news service.DeliveryNews, err error) {
	news.Latest, err = database.Column[int64](q.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM deliveries`))
	if err != nil || news.Latest <= cursor.After {
		return news, err
	}
	news.Characters, err = database.All(ctx, q, database.Column[int64], `SELECT DISTINCT c.id FROM deliveries d
		JOIN characters c ON c.id = d.character_id JOIN leases l ON l.account_id = c.account_id
		WHERE d.id > $1 AND l.holder = $2`, cursor.After, cursor.Incarnation)
	return news, err
}

// RemoveTaken removes the deliveries that a batch has put into saves. Their leases must have been checked.
func RemoveTaken(ctx context.Context, tx *database.Tx, entries []service.Entry) error {
	for _, entry := range entries {
		for _, id := range entry.Taken {
			if _, err := tx.Exec(ctx, `DELETE FROM deliveries WHERE id = $1`, id); err != nil {
				return err
			}
		}
	}
	return nil
}
