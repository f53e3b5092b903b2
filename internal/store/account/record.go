package account

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// forever is the end of a ban that has none.
	forever = math.MaxInt64
	// expiredHash replaces a tutorial hash that the operator gave up on.
	expiredHash = "$expired$"

	selectRecords = `SELECT id, name, password_hash, device_key, coalesce(email, ''), staff,
		ban_reason, banned_until, extra, created_at, seen_at FROM accounts `
)

// record is a row of accounts. The zero record stands for no account.
type record struct {
	service.Account
	passwordHash      string
	deviceKey         []byte
	banReason         string
	bannedUntil       int64
	extra             string
	createdAt, seenAt int64
}

func scanRecord(row database.Row) (record, error) {
	var r record
	err := row.Scan(&r.ID, &r.Name, &r.passwordHash, &r.deviceKey, &r.Email, &r.Staff,
		&r.banReason, &r.bannedUntil, &r.extra, &r.createdAt, &r.seenAt)
	r.Guest = r.passwordHash == ""
	return r, err
}

// load returns the account that meets a condition, or else the error missing.
// A transaction holds the row from then on. Every change to an account's logins
// starts so, which keeps a login from slipping past a ban or a new password.
func load(ctx context.Context, q database.Querier, missing error, condition string, value any) (record, error) {
	r, err := scanRecord(q.QueryRow(ctx, selectRecords+`WHERE `+condition+q.ForUpdate(), value))
	if errors.Is(err, sql.ErrNoRows) {
		return record{}, missing
	}
	return r, err
}

// ban returns the refusal for an account that is banned now, and otherwise nil.
func (r record) ban(now time.Time) error {
	if r.bannedUntil <= now.UnixMicro() {
		return nil
	}
	return banRefusal(r.banReason, r.bannedUntil)
}

func banRefusal(reason string, until int64) *fault.Error {
	message := "this account is banned"
	if until != forever {
		message += " until " + timeOf(until).Format("2006-01-02 15:04 MST")
	}
	if reason != "" {
		message += ": " + reason
	}
	return fault.Banned.New("%s", message)
}

func (r record) imported() json.RawMessage {
	if r.extra == "" {
		return nil
	}
	return json.RawMessage(r.extra)
}

func timeOf(micros int64) time.Time { return time.UnixMicro(micros).UTC().Truncate(time.Second) }
