// Package dbtest gives tests a migrated database of each kind.
package dbtest

import (
	"testing"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Each runs test twice, as the subtests "sqlite" and "postgres".
func Each(t *testing.T, test func(t *testing.T, db *database.DB)) {
	t.Helper()
	EachLocation(t, func(t *testing.T, at database.Location) { test(t, Migrated(t, at)) })
}

// EachLocation is Each for tests that open an empty database themselves.
func EachLocation(t *testing.T, test func(t *testing.T, at database.Location)) {
	t.Helper()
	testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) { test(t, database.Location(db)) })
}

// Open opens a database until the test ends.
func Open(tb testing.TB, at database.Location) *database.DB {
	tb.Helper()
	db, err := database.Open(tb.Context(), at)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := db.Close(); err != nil {
			tb.Error(err)
		}
	})
	return db
}

// Migrated is Open with the latest schema.
func Migrated(tb testing.TB, at database.Location) *database.DB {
	tb.Helper()
	db := Open(tb, at)
	if _, err := db.MigrateUp(tb.Context()); err != nil {
		tb.Fatal(err)
	}
	return db
}

// SetFsync changes a setting that is off in the tests' Postgres and on in a deployed one. It holds for the whole server.
func SetFsync(tb testing.TB, db *database.DB, value string) {
	tb.Helper()
	for _, statement := range []string{`ALTER SYSTEM SET fsync = ` + value, `SELECT pg_reload_conf()`} {
		_, err := db.Exec(tb.Context(), statement)
		testkit.Must(tb, err)
	}
}
