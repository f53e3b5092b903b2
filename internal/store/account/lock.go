package account

import (
	"context"

	"github.com/tickhall/tickhall/internal/store/database"
)

// Lock holds accounts until tx ends. It takes them in order, so that two transactions
// on the same accounts do not deadlock, if each calls it before it holds or refers to any.
func Lock(ctx context.Context, tx *database.Tx, ids ...int64) error {
	if tx.ForUpdate() == "" {
		return nil
	}
	_, err := tx.Exec(ctx, `SELECT 1 FROM accounts WHERE id = ANY ($1) ORDER BY id FOR UPDATE`, ids)
	return err
}

// LoginOf returns the key, in the table logins, of the login that an access token belongs to.
func LoginOf(ctx context.Context, q database.Querier, accessToken string) ([]byte, error) {
	return database.Column[[]byte](q.QueryRow(ctx, `SELECT chain_hash FROM access_tokens WHERE hash = $1`, digest(accessToken)))
}
