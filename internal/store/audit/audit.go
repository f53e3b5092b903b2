// Package audit carries out what staff do to players, from the console or the
// command line. An action lands together with its record, or not at all.
package audit

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Actor is who acts, and on what.
type Actor struct {
	DB       *database.DB
	Accounts *account.Store
	// ID is that of a staff account, or zero for the command line.
	ID            int64
	Name, Address string
}

func (a Actor) do(ctx context.Context, action, detail string, act func(*database.Tx) (account.Details, error)) (target account.Details, err error) {
	err = a.DB.Tx(ctx, func(tx *database.Tx) (err error) {
		if target, err = act(tx); err != nil {
			return err
		}
		return a.record(ctx, tx, action, detail, target)
	})
	return target, err
}

func (a Actor) doToAll(ctx context.Context, action, detail string, act func(*database.Tx) error) error {
	_, err := a.do(ctx, action, detail, func(tx *database.Tx) (account.Details, error) { return account.Details{}, act(tx) })
	return err
}

// recording is do for a change that opens its own transaction, after slow work such as hashing.
func (a Actor) recording(ctx context.Context, action, detail string) *account.Store {
	return a.Accounts.Recording(func(tx *database.Tx, target account.Details) error { return a.record(ctx, tx, action, detail, target) })
}

// Note records a change to many accounts, after it is done.
func (a Actor) Note(ctx context.Context, action, detail string) error {
	return a.record(context.WithoutCancel(ctx), a.DB, action, detail, account.Details{})
}

func (a Actor) record(ctx context.Context, q database.Querier, action, detail string, target account.Details) error {
	_, err := q.Exec(ctx, `INSERT INTO audit (done_at, staff_id, staff_name, address, action, target_id, target_name, detail)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		time.Now().UnixMicro(), a.ID, a.Name, a.Address, action, target.ID, target.Name, detail)
	return err
}
