package dbtest

import (
	"testing"

	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Player adds an account with one character, both of a name. Their ids differ, so that a test shows a mix-up.
func Player(tb testing.TB, db *database.DB, name string) (account, character int64) {
	tb.Helper()
	ctx := tb.Context()
	err := db.Tx(ctx, func(tx *database.Tx) error {
		err := tx.QueryRow(ctx, `INSERT INTO accounts (name, name_key, device_key, created_at, seen_at) VALUES ($1, $2, $3, 0, 0) RETURNING id`,
			name, names.Key(name), []byte(name)).Scan(&account)
		if err == nil {
			character, err = tx.TakeID(ctx, "accounts")
		}
		if err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO characters (id, account_id, name, name_key, chosen, created_at) VALUES ($1, $2, $3, $4, TRUE, 0)`,
				character, account, name, names.Key(name))
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return account, character
}
