// Package operator lets the tickhall commands work on the authserver's database
// from another process. It exists because Go keeps them from importing the
// authserver's internal packages; it is no API for games, and may change.
package operator

import (
	"context"

	"github.com/tickhall/tickhall/authserver/internal/account"
	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/password"
)

// The types that the commands name.
type (
	Location = database.Location
	Database = database.DB

	Accounts      = account.Store
	Details       = account.Details
	Filter        = account.Filter
	Ban           = account.Ban
	ImportOptions = account.ImportOptions
	ImportReport  = account.ImportReport
	Scheme        = password.Scheme
)

// Open connects to a database, whatever its schema.
func Open(ctx context.Context, at Location) (*Database, error) { return database.Open(ctx, at) }

// Copy copies all data into a database that holds none, and verifies it.
func Copy(ctx context.Context, from, to *Database) ([]database.Copied, error) {
	return database.Copy(ctx, from, to)
}

// AccountsIn returns the accounts of a database, and creates the schema in a new one.
func AccountsIn(ctx context.Context, db *Database) (*Accounts, error) {
	if err := db.MigrateIfNew(ctx); err != nil {
		return nil, err
	}
	return account.NewStore(db, account.Config{Play: account.Play{End: directory.EndPlay}}), nil
}
