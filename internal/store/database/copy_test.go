package database_test

import (
	"fmt"
	"os"
	osexec "os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	players       = 60
	insertAccount = `INSERT INTO accounts (name, name_key, device_key, email, staff, banned_until, created_at, seen_at)
		VALUES ($1, $1, $2, $3, $4, 9223372036854775807, -1, 0)`
)

// filled holds the values that the two databases treat differently, and has lost its newest account.
func filled(t *testing.T, at database.Location) *database.DB {
	db := dbtest.Migrated(t, at)
	err := db.Tx(t.Context(), func(tx *database.Tx) error {
		for i := range players {
			email := []any{nil, fmt.Sprintf("%d@example.com", i)}[i%2]
			exec(t, tx, insertAccount, fmt.Sprintf("Zoë 'o\"\\%d", i), []byte{0, byte(i)}, email, i%3 == 0)
			data := []any{nil, []byte{}, []byte("123"), []byte{0xff, 0, 0xfe}}[i%4]
			exec(t, tx, `INSERT INTO saves (account_id, data, level) VALUES ($1, $2, $3)`, i+1, data, "007")
		}
		exec(t, tx, `DELETE FROM accounts WHERE id = $1`, players)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func contents(t *testing.T, db *database.DB) []string {
	t.Helper()
	rows, err := database.All(t.Context(), db, func(row database.Row) (string, error) {
		var text [6]string
		var staff, noSave bool
		var key, data []byte
		err := row.Scan(&text[0], &text[1], &text[2], &text[3], &text[4], &text[5], &staff, &noSave, &key, &data)
		return fmt.Sprintf("%q %v %v %x %x", text, staff, noSave, key, data), err
	}, `SELECT id, name, coalesce(email, 'null'), banned_until, created_at, level, staff, data IS NULL, device_key, data
		FROM accounts JOIN saves ON account_id = id ORDER BY id`)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func wantEqual(t *testing.T, original, duplicate *database.DB) {
	t.Helper()
	want := contents(t, original)
	if diff := cmp.Diff(want, contents(t, duplicate)); diff != "" || len(want) != players-1 {
		t.Errorf("the %s differs from the %d accounts of the %s:\n%s", duplicate, len(want), original, diff)
	}
}

func TestSQLiteToPostgresAndBackIsEqual(t *testing.T) {
	original := filled(t, database.Location{Dir: t.TempDir()})
	postgres, back := dbtest.Open(t, database.Location{URL: testkit.Postgres(t)}), dbtest.Open(t, database.Location{Dir: t.TempDir()})
	for _, step := range [][2]*database.DB{{original, postgres}, {postgres, back}} {
		copied, err := database.Copy(t.Context(), step[0], step[1])
		if err != nil || !slices.Contains(copied, database.Copied{Table: "saves", Rows: players - 1}) {
			t.Fatal(copied, err)
		}
		wantEqual(t, original, step[1])
	}
	for _, db := range []*database.DB{postgres, back} {
		exec(t, db, insertAccount, "next", []byte{1}, nil, false)
		if id, err := database.Column[int](db.QueryRow(t.Context(), `SELECT max(id) FROM accounts`)); id != players+1 {
			t.Errorf("the %s gave a new account the id %d: %v", db, id, err)
		}
	}
}

func TestCopyRefusesATargetWithData(t *testing.T) {
	source := filled(t, database.Location{Dir: t.TempDir()})
	dbtest.Each(t, func(t *testing.T, target *database.DB) {
		exec(t, target, `INSERT INTO reserved_names VALUES ('admin', 'Admin')`)
		_, err := database.Copy(t.Context(), source, target)
		wantError(t, err, `already holds data, in the table "reserved_names"`)

		exec(t, target, `DELETE FROM reserved_names`)
		exec(t, target, `INSERT INTO ledgers VALUES ('left by a server that ran once', 1, 1)`)
		if _, err := database.Copy(t.Context(), source, target); err != nil {
			t.Fatal(err)
		}
	})
}

func TestACopyThatDiffersIsUndone(t *testing.T) {
	target := dbtest.Migrated(t, database.Location{Dir: t.TempDir()})
	exec(t, target, `CREATE TRIGGER spoil AFTER INSERT ON saves BEGIN UPDATE saves SET level = '7' WHERE account_id = 9; END`)
	_, err := database.Copy(t.Context(), filled(t, database.Location{Dir: t.TempDir()}), target)
	wantError(t, err, `copy the table "saves": the 59 rows read back differ`)
	if left, err := database.Column[int](target.QueryRow(t.Context(), `SELECT count(*) FROM accounts`)); left != 0 || err != nil {
		t.Errorf("%d accounts were left: %v", left, err)
	}
}

func TestBackupWhileAnotherWritesAndRestore(t *testing.T) {
	dbtest.EachLocation(t, func(t *testing.T, at database.Location) {
		live, backup := filled(t, at), database.Location{Dir: t.TempDir()}
		writer := dbtest.Open(t, at)
		err := writer.Tx(t.Context(), func(tx *database.Tx) error {
			exec(t, tx, `UPDATE saves SET level = 'half of a trade'`)
			target, err := database.Open(t.Context(), backup)
			if err == nil {
				_, err = database.Copy(t.Context(), live, target)
				_ = target.Close()
			}
			exec(t, tx, `UPDATE saves SET level = '007'`)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		// The one file is the whole backup.
		restored := database.Location{Dir: t.TempDir()}
		if err := os.Rename(filepath.Join(backup.Dir, database.FileName), filepath.Join(restored.Dir, database.FileName)); err != nil {
			t.Fatal(err)
		}
		wantEqual(t, live, dbtest.Open(t, restored))
	})
}

func TestPostgresDumpAndRestore(t *testing.T) {
	from, to, dump := testkit.Postgres(t), testkit.Postgres(t), filepath.Join(t.TempDir(), "tickhall.dump")
	live := filled(t, database.Location{URL: from})
	for _, command := range [][]string{
		{"pg_dump", "--format=custom", "--file", dump, from},
		{"pg_restore", "--single-transaction", "--no-owner", "--dbname", to, dump},
	} {
		if output, err := osexec.CommandContext(t.Context(), testkit.PostgresProgram(t, command[0]), command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, output)
		}
	}
	restored := dbtest.Open(t, database.Location{URL: to})
	if err := restored.CheckSchema(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, live, restored)
	exec(t, restored, insertAccount, "next", []byte{1}, nil, false)
}
