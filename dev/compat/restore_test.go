package compat_test

import (
	"compress/gzip"
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A server must find these in an old --data folder.
const (
	sqliteFile  = "tickhall.db"
	hostKeyFile = "host-key"
)

func kindOf(db testkit.Database) string {
	if db.URL == "" {
		return "sqlite"
	}
	return "postgres"
}

// restore fills an empty database with a set's.
func restore(t *testing.T, set release.Set, db testkit.Database) {
	if db.URL != "" {
		dump, err := os.ReadFile(set.Path("postgres", "dump.sql"))
		testkit.Must(t, err)
		_, err = openSQL(t, db).Exec(string(dump))
		testkit.Must(t, err)
		return
	}
	packed, err := os.Open(set.Path("sqlite", sqliteFile+".gz"))
	testkit.Must(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	testkit.Must(t, err)
	content, err := io.ReadAll(unpacked)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(filepath.Join(db.Dir, sqliteFile), content, 0o600))
}

// serveDatabase migrates and serves: SQLite with serve, and Postgres with three services.
func serveDatabase(t *testing.T, options stack.Options, db testkit.Database, authFlags ...string) *stack.Stack {
	options.Database, options.AuthFlags = db, append(options.AuthFlags, authFlags...)
	options.RateLimits = true
	if db.URL == "" {
		testkit.Must(t, os.WriteFile(filepath.Join(db.Dir, hostKeyFile), []byte(hostKey), 0o600))
		options.AuthFlags = append(options.AuthFlags, "--host-key=")
		return stack.Serve(t, options)
	}
	options.GameFlags = append(options.GameFlags, "--server-id", "game-1")
	return stack.Split(t, options)
}

func openSQL(t *testing.T, db testkit.Database) *sql.DB {
	driver, source := "pgx", db.URL
	if db.URL == "" {
		driver, source = "sqlite", filepath.Join(db.Dir, sqliteFile)+"?_pragma=busy_timeout(10000)"
	}
	pool, err := sql.Open(driver, source)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = pool.Close() })
	return pool
}

func column(t *testing.T, pool *sql.DB, query string) (values []string) {
	t.Helper()
	rows, err := pool.Query(query)
	testkit.Must(t, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		testkit.Must(t, rows.Scan(&value))
		values = append(values, value)
	}
	testkit.Must(t, rows.Err())
	return values
}
