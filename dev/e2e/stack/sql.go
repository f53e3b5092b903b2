package stack

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	_ "modernc.org/sqlite" // The driver.
)

// Exec runs a statement on the SQLite database in a data folder, for a state that no command can make.
func Exec(tb testing.TB, dataDir, statement string, args ...any) {
	tb.Helper()
	db, err := sql.Open("sqlite", filepath.Join(dataDir, "tickhall.db")+"?_pragma=busy_timeout(30000)")
	if err == nil {
		_, err = db.ExecContext(tb.Context(), statement, args...)
		err = errors.Join(err, db.Close())
	}
	if err != nil {
		tb.Fatal(err)
	}
}
