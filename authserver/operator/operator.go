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

type (
	// Location says where a database is.
	Location = database.Location
	// Database is an open database.
	Database = database.DB
	// Accounts has a method for each accounts command.
	Accounts = account.Store
	// Details is what an operator sees of an account.
	Details = account.Details
	// Filter picks accounts.
	Filter = account.Filter
	// Ban keeps an account out.
	Ban = account.Ban
	// ImportOptions steer an import.
	ImportOptions = account.ImportOptions
	// ImportReport is an import's outcome.
	ImportReport = account.ImportReport
	// Scheme narrows down how a tutorial server hashed.
	Scheme = password.Scheme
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
