package pushes

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// KeptFor is how long a push can be read.
	KeptFor = 5 * time.Minute
	// MaxMissed is the most pushes that a game catches up on. Past it, loading its state anew is cheaper.
	MaxMissed = 500
	pageSize  = 500
)

// Log is the cursors that bound the log. All are zero until the first push.
type Log struct {
	Newest, Forgotten int64
	// Regrouped is that of the newest Regroup, or a later one of its transaction.
	Regrouped int64
}

// ReadLog returns the log's bounds.
func ReadLog(ctx context.Context, q database.Querier) (log Log, err error) {
	err = q.QueryRow(ctx, `SELECT coalesce(max(newest), 0), coalesce(max(forgotten), 0), coalesce(max(regrouped), 0) FROM push_log`).
		Scan(&log.Newest, &log.Forgotten, &log.Regrouped)
	return log, err
}

// holdsAllAfter is false also for a cursor from another database.
func (l Log) holdsAllAfter(cursor int64) bool { return l.Forgotten <= cursor && cursor <= l.Newest }

// Await returns everyone's pushes after a cursor, and waits up to service.PushesWait for some.
func Await(ctx context.Context, db *database.DB, request service.PushesRequest) (page service.PushPage, err error) {
	var log Log
	err = db.AwaitNotify(ctx, service.PushesWait, func() (bool, error) {
		log, err = ReadLog(ctx, db)
		return request.After == nil || log.Newest != *request.After, err
	})
	page.Cursor = log.Newest
	if err != nil || request.After == nil || log.Newest == *request.After {
		return page, err
	}
	if page.Lost = !log.holdsAllAfter(*request.After); page.Lost {
		return page, nil
	}
	page.Pushes, err = database.All(ctx, db, scanPush, selectPushes+`ORDER BY id LIMIT $4`, *request.After, log.Newest, regroupKind, pageSize)
	if len(page.Pushes) == pageSize {
		page.Cursor = page.Pushes[pageSize-1].Cursor
	}
	return page, err
}

// Missed returns an account's pushes after a cursor, which may be nil, if it has them all.
func Missed(ctx context.Context, q database.Querier, account int64, after *int64) (service.ListenReply, error) {
	log, err := ReadLog(ctx, q)
	reply := service.ListenReply{ListenStart: service.ListenStart{Account: account}, Cursor: log.Newest}
	if err != nil || after == nil || !log.holdsAllAfter(*after) {
		return reply, err
	}
	missed, err := database.All(ctx, q, scanPush, selectPushes+`AND recipients LIKE $4 ORDER BY id LIMIT $5`,
		*after, log.Newest, regroupKind, "%"+joinAccounts([]int64{account})+"%", MaxMissed+1)
	if reply.Resumed = len(missed) <= MaxMissed; reply.Resumed {
		for _, push := range missed {
			reply.Missed = append(reply.Missed, push.Push)
		}
	}
	return reply, err
}

// Regrouped returns those of the accounts for which Regroup may have been called after a cursor.
func Regrouped(ctx context.Context, q database.Querier, log Log, accounts []int64, after int64) ([]int64, error) {
	if !log.holdsAllAfter(after) {
		return accounts, nil
	}
	lists, err := database.All(ctx, q, database.Column[string], `SELECT recipients FROM pushes WHERE id > $1 AND kind = $2`, after, regroupKind)
	if err != nil {
		return nil, err
	}
	named := map[int64]bool{}
	for _, list := range lists {
		to, err := splitAccounts(list)
		if err != nil {
			return nil, err
		}
		for _, account := range to {
			named[account] = true
		}
	}
	var changed []int64
	for _, account := range accounts {
		if named[account] {
			changed = append(changed, account)
		}
	}
	return changed, nil
}

const selectPushes = `SELECT id, kind, body, recipients FROM pushes WHERE id > $1 AND id <= $2 AND kind <> $3 `

func scanPush(row database.Row) (push service.AddressedPush, err error) {
	var body, recipients string
	if err = row.Scan(&push.Cursor, &push.Kind, &body, &recipients); err == nil {
		push.Body = json.RawMessage(body)
		push.To, err = splitAccounts(recipients)
	}
	return push, err
}

func splitAccounts(text string) (accounts []int64, err error) {
	err = json.Unmarshal([]byte("["+strings.Trim(text, ",")+"]"), &accounts)
	return accounts, err
}

// Online reports whether an account has a game that listens, even if the player hides.
func Online(ctx context.Context, q database.Querier, account int64) (bool, error) {
	return database.Column[bool](q.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM presence_online WHERE account_id = $1)`, account))
}

// Sweep removes the pushes that are older than KeptFor.
func Sweep(ctx context.Context, db *database.DB, now time.Time) error {
	last, err := database.Column[int64](db.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM pushes WHERE id < $1`, now.Add(-KeptFor).UnixMicro()))
	if err != nil || last == 0 {
		return err
	}
	// In this order, nobody takes what is left for all that there was.
	if _, err := db.Exec(ctx, `UPDATE push_log SET forgotten = $1 WHERE forgotten < $1`, last); err != nil {
		return err
	}
	_, err = db.Exec(ctx, `DELETE FROM pushes WHERE id <= $1`, last)
	return err
}

// RemoveSent deletes the pushes from an account, which may hold its words.
func RemoveSent(ctx context.Context, tx *database.Tx, account int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM pushes WHERE sender_id = $1`, account)
	return err
}
