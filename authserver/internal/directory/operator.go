package directory

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/authserver/internal/account"
	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/saves"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The functions of this file need only the database, so they work from any
// process, and inside a transaction that also records who gave the order.

const maxMessage = 1 << 10

// EndPlay voids an account's unused tickets and has its game server end its play.
func EndPlay(ctx context.Context, q database.Querier, id int64, why *fault.Error) error {
	// Whatever makes or redeems a ticket holds this lock too.
	if _, err := q.Exec(ctx, `SELECT 1 FROM accounts WHERE id = $1`+q.ForUpdate(), id); err != nil {
		return err
	}
	// The rows stay, since they keep a room that has just started from being removed.
	if _, err := q.Exec(ctx, `UPDATE tickets SET claim = '', holds_seat = FALSE WHERE account_id = $1 AND account_id <> 0`, id); err != nil {
		return err
	}
	if err := saves.Evict(ctx, q, id, why); err != nil {
		return err
	}
	return saves.ForgetIfFree(ctx, q, id)
}

// Kick ends an account's play with fault.Kicked. The player may join again.
func Kick(ctx context.Context, q database.Querier, id int64, reason string) error {
	if err := checkMessage(reason); err != nil {
		return err
	}
	return EndPlay(ctx, q, id, fault.Kicked.New("%s", reason))
}

// ExportSave returns an account's save for JSON, or nil if it has none.
func ExportSave(ctx context.Context, q database.Querier, id int64) (export any, err error) {
	stored, found, err := saves.Read(ctx, q, id)
	if found {
		export = stored
	}
	return export, err
}

// Announce shows a text to everyone who is playing.
func Announce(ctx context.Context, q database.Querier, text string, now time.Time) error {
	return postNotice(ctx, q, text, false, now)
}

func postNotice(ctx context.Context, q database.Querier, text string, maintenance bool, now time.Time) error {
	if err := checkMessage(text); err != nil {
		return err
	}
	_, err := q.Exec(ctx, `INSERT INTO notices (id, text, maintenance, posted_at) VALUES ($1, $2, $3, $4)`, newID(), text, maintenance, now.UnixMicro())
	return err
}

func checkMessage(text string) error {
	if strings.TrimSpace(text) == "" || len(text) > maxMessage || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return fault.BadRequest.New("a message for players must be plain text of 1 to %d bytes", maxMessage)
	}
	return nil
}

// Maintenance is a time in which only staff may join.
type Maintenance struct {
	Message string
	// ClosesAt is when all but staff must leave. If it is zero they may play on.
	ClosesAt time.Time
}

func (m Maintenance) fault() *fault.Error { return fault.Maintenance.New("%s", m.Message) }

// StartMaintenance warns those who play and turns newcomers away. It replaces
// any maintenance that is under way.
func StartMaintenance(ctx context.Context, q database.Querier, plan Maintenance, now time.Time) error {
	if err := postNotice(ctx, q, plan.Message, true, now); err != nil {
		return err
	}
	var closesAt int64
	if !plan.ClosesAt.IsZero() {
		closesAt = plan.ClosesAt.UnixMicro()
	}
	_, err := q.Exec(ctx, `INSERT INTO maintenance (id, message, closes_at) VALUES (1, $1, $2)
		ON CONFLICT (id) DO UPDATE SET message = $1, closes_at = $2`, plan.Message, closesAt)
	return err
}

// EndMaintenance lets everyone join again.
func EndMaintenance(ctx context.Context, q database.Querier) error {
	_, err := q.Exec(ctx, `DELETE FROM maintenance`)
	return err
}

// ReadMaintenance returns the maintenance that is under way, or nil.
func ReadMaintenance(ctx context.Context, q database.Querier) (state *Maintenance, err error) {
	var message string
	var closesAt int64
	err = q.QueryRow(ctx, `SELECT message, closes_at FROM maintenance`).Scan(&message, &closesAt)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		err = nil
	case err == nil && closesAt == 0:
		state = &Maintenance{Message: message}
	case err == nil:
		state = &Maintenance{Message: message, ClosesAt: time.UnixMicro(closesAt)}
	}
	return state, err
}

func checkMaintenance(ctx context.Context, q database.Querier, player account.Identity) error {
	state, err := ReadMaintenance(ctx, q)
	if state != nil && !player.Staff {
		return state.fault()
	}
	return err
}
