package directory

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/notices"
	"github.com/tickhall/tickhall/internal/store/records"
	"github.com/tickhall/tickhall/internal/store/saves"
)

const (
	sweepEvery = 30 * time.Second
	// forgetAfter is how long a silent server's rooms wait for it to come back.
	forgetAfter = 15 * time.Minute
)

// sweep removes what has run out. Heartbeats call it, so it needs no goroutine.
func (d *Directory) sweep(ctx context.Context, now time.Time) error {
	last := d.sweptAt.Load()
	if now.Sub(time.UnixMicro(last)) < sweepEvery || !d.sweptAt.CompareAndSwap(last, now.UnixMicro()) {
		return nil
	}
	db := d.db.Urgent() // The heartbeat's reply waits for this.
	for _, query := range []string{`DELETE FROM tickets WHERE expires_at < $1`, `DELETE FROM wrong_codes WHERE forgiven_at < $1`} {
		if _, err := db.Exec(ctx, query, now.UnixMicro()); err != nil {
			return err
		}
	}
	if err := errors.Join(notices.Sweep(ctx, db, now), saves.Sweep(ctx, db, now)); err != nil {
		return err
	}
	return db.Tx(ctx, func(tx *database.Tx) error { return d.forgetSilentServers(ctx, tx, now) })
}

func (d *Directory) forgetSilentServers(ctx context.Context, tx *database.Tx, now time.Time) error {
	if reachable, err := d.reachableForALease(ctx, tx, now); err != nil || !reachable {
		return err
	}
	silent, err := database.All(ctx, tx, database.Column[string],
		`SELECT incarnation FROM servers WHERE seen_at < $1`+tx.ForUpdate(), now.Add(-d.config.LeaseTimeout-forgetAfter).UnixMicro())
	if err != nil {
		return err
	}
	for _, incarnation := range silent {
		if err := removeServer(ctx, tx, incarnation); err != nil {
			return err
		}
	}
	return records.Sweep(ctx, tx)
}

// reachableForALease reports whether some server's heartbeats have landed
// without a gap for a whole lease. Until then, another's silence may be the
// fault of the authserver or the database, and is not held against it.
func (d *Directory) reachableForALease(ctx context.Context, q database.Querier, now time.Time) (bool, error) {
	return database.Column[bool](q.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM servers WHERE seen_at >= $1 AND steady_since <= $2)`,
		d.freshSince(now), now.Add(-d.config.LeaseTimeout).UnixMicro()))
}
