// Package pushes is the log of messages to games, which gateways follow by a cursor.
//
//	pushes.Send(tx, pushes.Push{To: members, Kind: "party.changed"})
//
// A push is stored with the change that it tells of, or not at all. It is kept for minutes
// only, so what must last belongs in a table from which a game can load it.
package pushes

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
)

// regroupKind marks the rows that are for game servers. No game gets them.
const regroupKind = "@groups"

// Push is a message to the games of some accounts.
type Push struct {
	To []int64
	// From, unless it is zero, keeps the push from those who block that account.
	From int64
	Kind string
	// Body is encoded as a JSON object. It may be nil.
	Body any
}

// Send adds a push to what tx commits. A failure to store it fails the transaction.
func Send(tx *database.Tx, push Push) {
	if len(push.To) > 0 {
		push.To = slices.Compact(slices.Sorted(slices.Values(push.To)))
		box := database.Deferred[outbox](tx)
		box.pushes = append(box.pushes, push)
	}
}

// Regroup has the rooms of some accounts read their groups again, once tx has committed.
func Regroup(tx *database.Tx, accounts ...int64) { Send(tx, Push{To: accounts, Kind: regroupKind}) }

// outbox is the pushes of one transaction.
type outbox struct{ pushes []Push }

// Flush takes the log's lock last, so that it is held briefly and is in no deadlock.
func (o *outbox) Flush(ctx context.Context, tx *database.Tx) error {
	var rows [][]any
	regroups := false
	for _, push := range o.pushes {
		to, err := withoutBlockers(ctx, tx, push)
		if err != nil {
			return err
		}
		body := []byte("{}")
		if push.Body != nil {
			if body, err = json.Marshal(push.Body); err != nil {
				return err
			}
		}
		if len(to) > 0 {
			rows = append(rows, []any{nil, push.Kind, string(body), push.From, joinAccounts(to)})
			regroups = regroups || push.Kind == regroupKind
		}
	}
	if len(rows) == 0 {
		return nil
	}
	if err := tx.Notify(ctx); err != nil {
		return err
	}
	newest, err := reserve(ctx, tx, int64(len(rows)), regroups)
	if err != nil {
		return err
	}
	inserter := tx.Inserter("pushes", "id", "kind", "body", "sender_id", "recipients")
	for i, row := range rows {
		row[0] = newest - int64(len(rows)-1-i)
		if err := inserter.Add(ctx, row...); err != nil {
			return err
		}
	}
	return inserter.Flush(ctx)
}

// reserve returns the last of count new cursors. They keep up with the time in microseconds,
// so that they tell a push's age, and none is given twice after a backup is restored.
func reserve(ctx context.Context, tx *database.Tx, count int64, regroups bool) (int64, error) {
	const next = `CASE WHEN push_log.newest + $2 > excluded.newest THEN push_log.newest + $2 ELSE excluded.newest END`
	query := `INSERT INTO push_log (id, newest) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET newest = ` + next
	if regroups {
		query = `INSERT INTO push_log (id, newest, regrouped) VALUES (1, $1, $1) ON CONFLICT (id) DO UPDATE SET newest = ` + next + `, regrouped = ` + next
	}
	return database.Column[int64](tx.QueryRow(ctx, query+` RETURNING newest`, time.Now().UnixMicro(), count))
}

func withoutBlockers(ctx context.Context, tx *database.Tx, push Push) ([]int64, error) {
	if push.From == 0 {
		return push.To, nil
	}
	blockers, err := database.All(ctx, tx, database.Column[int64], `SELECT account_id FROM blocks WHERE blocked_id = $1 ORDER BY account_id`, push.From)
	return slices.DeleteFunc(push.To, func(account int64) bool {
		_, blocks := slices.BinarySearch(blockers, account)
		return blocks
	}), err
}

func joinAccounts(accounts []int64) string {
	text := []byte{','}
	for _, account := range accounts {
		text = append(strconv.AppendInt(text, account, 10), ',')
	}
	return string(text)
}
