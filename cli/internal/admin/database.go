// Package admin holds the tickhall commands that work on the authserver's
// database from another process: accounts, announce, maintenance and migrate.
package admin

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/database"
)

type databaseFlags command.DatabaseFlags

func (f databaseFlags) location() database.Location {
	return database.Location{URL: f.DatabaseURL, Dir: f.Data}
}

func withDatabase(ctx context.Context, at database.Location, work func(*database.DB) error) error {
	db, err := database.Open(ctx, at)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

// withExistingDatabase is for commands to which a new database could only mean a mistyped folder.
func withExistingDatabase(ctx context.Context, at database.Location, work func(*database.DB) error) error {
	if at.Missing() {
		return errors.New(noDatabaseIn(at))
	}
	return withDatabase(ctx, at, work)
}

func noDatabaseIn(at database.Location) string {
	return fmt.Sprintf("the folder %s holds no database; give the server's --data or --database-url", at.Dir)
}

// withStandIn lets a command that only looks see a new database, and leaves none behind.
func withStandIn(ctx context.Context, work func(*database.DB) error) error {
	dir, err := os.MkdirTemp("", "tickhall-")
	if err != nil {
		return err
	}
	return errors.Join(withDatabase(ctx, database.Location{Dir: dir}, work), os.RemoveAll(dir))
}
