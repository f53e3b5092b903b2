// Package moderation keeps the chat lines that players report, and the mutes that staff give.
package moderation

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

const (
	maxReasonLength = 500
	forever         = math.MaxInt64
)

// Mute keeps an account out of all chat. A zero Until means no end.
type Mute struct {
	Reason string    `json:"reason"`
	Until  time.Time `json:"until,omitzero"`
}

func (m Mute) end() int64 {
	if m.Until.IsZero() {
		return forever
	}
	return m.Until.UnixMicro()
}

// Refusal is what the muted player is told.
func (m Mute) Refusal() *fault.Error {
	text := "you are muted"
	if !m.Until.IsZero() {
		text += " until " + m.Until.UTC().Format("2006-01-02 15:04 MST")
	}
	if m.Reason != "" {
		text += ": " + m.Reason
	}
	return fault.Muted.New("%s", text)
}

// SetMute replaces an account's mute, and closes the reports about it.
func SetMute(ctx context.Context, tx *database.Tx, account int64, mute Mute, now time.Time) error {
	if !utf8.ValidString(mute.Reason) || strings.ContainsRune(mute.Reason, 0) || utf8.RuneCountInString(mute.Reason) > maxReasonLength {
		return fault.BadRequest.New("a mute's reason is UTF-8 text of up to %d characters; shorten or retype it", maxReasonLength)
	}
	if mute.end() <= now.UnixMicro() {
		return fault.BadRequest.New("the mute would end at %s, which has passed; give a later time", mute.Until.Format(time.RFC3339))
	}
	pushes.Regroup(tx, account)
	_, err := tx.Exec(ctx, `INSERT INTO mutes (account_id, reason, expires_at) VALUES ($1, $2, $3)
		ON CONFLICT (account_id) DO UPDATE SET reason = $2, expires_at = $3`, account, mute.Reason, mute.end())
	if err == nil {
		_, err = tx.Exec(ctx, `UPDATE reports SET closed = TRUE WHERE sender_id = $1`, account)
	}
	return err
}

// Unmute lets an account chat again.
func Unmute(ctx context.Context, tx *database.Tx, account int64) error {
	pushes.Regroup(tx, account)
	_, err := tx.Exec(ctx, `DELETE FROM mutes WHERE account_id = $1`, account)
	return err
}

// MuteOf returns the mute that holds for an account, or nil.
func MuteOf(ctx context.Context, q database.Querier, account int64, now time.Time) (*Mute, error) {
	var mute Mute
	var until int64
	err := q.QueryRow(ctx, `SELECT reason, expires_at FROM mutes WHERE account_id = $1 AND expires_at > $2`, account, now.UnixMicro()).Scan(&mute.Reason, &until)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	if until != forever {
		mute.Until = time.UnixMicro(until).UTC()
	}
	return &mute, err
}

// MuteForRoom returns when an account's mute ends, and what its player is told. Both are zero if it has none.
func MuteForRoom(ctx context.Context, q database.Querier, account int64) (until int64, message string, err error) {
	mute, err := MuteOf(ctx, q, account, time.Now())
	if mute == nil {
		return 0, "", err
	}
	return mute.end(), mute.Refusal().Message, err
}

// ExportMute returns an account's mute, or nil.
func ExportMute(ctx context.Context, q database.Querier, account int64) (any, error) {
	mute, err := MuteOf(ctx, q, account, time.Now())
	if mute == nil {
		return nil, err
	}
	return mute, err
}
