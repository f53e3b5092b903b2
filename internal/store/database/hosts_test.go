package database_test

import (
	"testing"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestSQLiteFlushesTheDrivesCacheOnMacOS(t *testing.T) {
	db := dbtest.Open(t, database.Location{Dir: t.TempDir()})
	testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) error {
		on, err := database.Column[bool](tx.QueryRow(t.Context(), `PRAGMA fullfsync`))
		if !on {
			t.Error("fullfsync is off")
		}
		return err
	}))
}

func TestADirectConnectionKeepsItsPreparedStatements(t *testing.T) {
	db := dbtest.Open(t, database.Location{URL: testkit.Postgres(t)})
	if prepared, err := database.Column[int](db.QueryRow(t.Context(), `SELECT count(*) FROM pg_prepared_statements`)); prepared == 0 {
		t.Errorf("none is prepared: %v", err)
	}
}

// It asks Postgres for the tables, so it holds those of every later migration too.
func TestSupabasesPublicKeyReachesNoTable(t *testing.T) {
	db := dbtest.Open(t, database.Location{URL: testkit.Postgres(t)})
	exec(t, db, `CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE reporter;
		ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON TABLES TO anon, authenticated, reporter;
		CREATE TABLE of_another_program (id BIGINT)`)
	defer exec(t, db, `DROP OWNED BY anon, authenticated, reporter; DROP ROLE anon, authenticated, reporter`)
	_, err := db.MigrateUp(t.Context())
	testkit.Must(t, err)
	open, err := database.All(t.Context(), db, database.Column[string], `
		SELECT CAST(relname AS TEXT) FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p', 'v', 'm')
			AND (NOT relrowsecurity OR has_table_privilege('anon', oid, 'SELECT, INSERT, UPDATE, DELETE')
				OR has_table_privilege('authenticated', oid, 'SELECT, INSERT, UPDATE, DELETE'))`)
	if err != nil || len(open) != 1 || open[0] != "of_another_program" {
		t.Errorf("the open tables are %v: %v", open, err)
	}

	exec(t, db, `INSERT INTO reserved_names VALUES ('admin', 'Admin'); GRANT ALL ON ALL TABLES IN SCHEMA public TO anon`)
	for role, want := range map[string]int{"anon": 0, "reporter": 1} {
		testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) error {
			exec(t, tx, `SET LOCAL ROLE `+role)
			got, err := database.Column[int](tx.QueryRow(t.Context(), `SELECT count(*) FROM reserved_names`))
			if got != want {
				t.Errorf("after a grant on all tables, %s reads %d rows", role, got)
			}
			return err
		}))
	}
}
