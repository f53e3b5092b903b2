// Package maintenance closes the game to all but staff. It needs only the database, so it works
// from any process, and inside a transaction that also records who gave the order.
package maintenance

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/notices"
)

// Plan is a time in which only staff may join.
type Plan struct {
	Message string
	// ClosesAt is when all but staff must leave. If it is zero they may play on.
	ClosesAt time.Time
}

// Fault is what players are told.
func (p Plan) Fault() *fault.Error { return fault.Maintenance.New("%s", p.Message) }

// Start warns those who play and turns newcomers away. It replaces
// any maintenance that is under way.
func Start(ctx context.Context, q database.Querier, plan Plan, now time.Time) error {
	if err := notices.Warn(ctx, q, plan.Message, now); err != nil {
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

// End lets everyone join again.
func End(ctx context.Context, q database.Querier) error {
	_, err := q.Exec(ctx, `DELETE FROM maintenance`)
	return err
}

// Read returns the maintenance that is under way, or nil.
func Read(ctx context.Context, q database.Querier) (state *Plan, err error) {
	var message string
	var closesAt int64
	err = q.QueryRow(ctx, `SELECT message, closes_at FROM maintenance`).Scan(&message, &closesAt)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		err = nil
	case err == nil && closesAt == 0:
		state = &Plan{Message: message}
	case err == nil:
		state = &Plan{Message: message, ClosesAt: time.UnixMicro(closesAt)}
	}
	return state, err
}
