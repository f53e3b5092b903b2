package database_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func exec(t *testing.T, q database.Querier, query string, args ...any) {
	t.Helper()
	if _, err := q.Exec(t.Context(), query, args...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want an error with %q", err, text)
	}
}

func TestParallelMigrationsApplyEachStepOnce(t *testing.T) {
	dbtest.EachLocation(t, func(t *testing.T, at database.Location) {
		var group errgroup.Group
		var steps atomic.Int64
		for range 4 {
			group.Go(func() error {
				db, err := database.Open(t.Context(), at)
				if err != nil {
					return err
				}
				applied, err := db.MigrateUp(t.Context())
				steps.Add(int64(len(applied)))
				return errors.Join(err, db.CheckSchema(t.Context()), db.Close())
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		schema, err := dbtest.Open(t, at).Schema(t.Context())
		if err != nil || int(steps.Load()) != len(schema.Migrations) {
			t.Errorf("%d steps were applied of %+v: %v", steps.Load(), schema, err)
		}
	})
}

func TestOlderAndNewerSchemasAreRefused(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		if _, err := db.MigrateDown(t.Context(), false); err != nil {
			t.Fatal(err)
		}
		wantError(t, db.CheckSchema(t.Context()), `run "tickhall migrate up"`)
		wantError(t, db.MigrateIfNew(t.Context()), `run "tickhall migrate up"`)

		exec(t, db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		_, up := db.MigrateUp(t.Context())
		_, down := db.MigrateDown(t.Context(), true)
		for _, err := range []error{db.CheckSchema(t.Context()), db.MigrateIfNew(t.Context()), up, down} {
			wantError(t, err, "version 9999, newer than")
		}
	})
}

func TestDownGuardsDataAndUndoesEverything(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		exec(t, db, `INSERT INTO reserved_names VALUES ('admin', 'Admin')`)
		var err error
		for err == nil {
			_, err = db.MigrateDown(t.Context(), false)
		}
		wantError(t, err, `migration 1 would delete the data in "reserved_names"`)
		if _, err := db.MigrateDown(t.Context(), true); err != nil {
			t.Fatal(err)
		}
		_, err = db.MigrateDown(t.Context(), true)
		wantError(t, err, "no migration to undo")
		if err := db.MigrateIfNew(t.Context()); err != nil {
			t.Fatal(err)
		}
	})
}

func TestAFailedTransactionLeavesNothing(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		const insert = `INSERT INTO reserved_names VALUES ('admin', 'Admin')`
		err := db.Tx(t.Context(), func(tx *database.Tx) error {
			exec(t, tx, insert)
			_, err := tx.Exec(t.Context(), insert)
			return err
		})
		if !database.IsUniqueViolation(err) || database.IsUnavailable(err) {
			t.Errorf("a duplicate gave %v", err)
		}
		exec(t, db, insert)
	})
}

func TestOpenNamesTheCauseAndHidesThePassword(t *testing.T) {
	damaged := t.TempDir()
	if err := os.WriteFile(filepath.Join(damaged, database.FileName), []byte(strings.Repeat("not SQLite ", 99)), 0o600); err != nil {
		t.Fatal(err)
	}
	for at, want := range map[database.Location]string{
		{}:             "no database is named",
		{Dir: damaged}: "restore a backup",
		{Dir: filepath.Join(damaged, database.FileName)}:                    "cannot use the data folder",
		{URL: "mysql://ada:hunter2@127.0.0.1/game"}:                         "write it as postgres://",
		{URL: "postgres://ada:hunter2@" + testkit.ReserveAddress(t) + "/x"}: "check that it runs",
	} {
		_, err := database.Open(t.Context(), at)
		wantError(t, err, want)
		if strings.Contains(err.Error(), "hunter2") || database.IsUnavailable(err) != (want == "check that it runs") {
			t.Errorf("%+v gave %v", at, err)
		}
	}
}

func TestTheSQLiteFileIsPrivateInAnyFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my game? #1 100%")
	dbtest.Migrated(t, database.Location{Dir: dir})
	for _, suffix := range []string{"", "-wal"} {
		info, err := os.Stat(filepath.Join(dir, database.FileName+suffix))
		if err != nil || info.Mode().Perm() != 0o600 || info.Size() == 0 {
			t.Error(info, err)
		}
	}
}

func TestUndoingNamesEachTableWithDataAndNoneThatIsRebuilt(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		db := dbtest.Migrated(t, database.Location(at))
		exec(t, db, `INSERT INTO push_log (id, newest) VALUES (1, 7)`)
		exec(t, db, `INSERT INTO boards VALUES ('kills', 'sum', 'never', 0, 0)`)
		exec(t, db, `INSERT INTO records VALUES ('bank', $1, 1, FALSE, 0)`, []byte{0})
		exec(t, db, `INSERT INTO counters VALUES ('visits', 3)`)
		var err error
		for err == nil {
			_, err = db.MigrateDown(t.Context(), false)
		}
		wantError(t, err, `migration 6 would delete the data in "records", "counters";`)
	})
}
