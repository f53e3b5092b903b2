package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tickhall/tickhall/internal/config/datadir"
)

const (
	// FileName is the SQLite database inside a data folder.
	FileName = "tickhall.db"

	defaultConnections = 16
	sqliteReaders      = 4
	lockPatience       = 30 * time.Second
	lockRetry          = 20 * time.Millisecond
)

// Location says where a database is.
type Location struct {
	// URL names a Postgres database. If it is set, Dir is not used.
	URL string
	// Dir is the folder that holds the SQLite database.
	Dir string
}

// Missing reports whether the location is a folder with no database in it.
func (l Location) Missing() bool {
	if l.URL != "" {
		return false
	}
	_, err := os.Stat(filepath.Join(l.Dir, FileName))
	return errors.Is(err, os.ErrNotExist)
}

// Open connects to a database. It creates a missing SQLite file, but no schema.
func Open(ctx context.Context, at Location) (*DB, error) {
	switch {
	case at.URL != "":
		return openPostgres(ctx, at.URL)
	case at.Dir != "":
		return openSQLite(ctx, at.Dir)
	}
	return nil, errors.New("no database is named; give a data folder (--data) or a Postgres URL (--database-url)")
}

func newDB(name string, reads, writes *sql.DB, writers int) *DB {
	return &DB{
		name: name, reads: reads, writes: writes, turns: newTurns(writers),
		storageFailure: new(atomic.Pointer[storageFailure]), notifier: &notifier{},
	}
}

func openPostgres(ctx context.Context, address string) (*DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's message may quote the password.
		return nil, errors.New("the database URL is not valid; write it as postgres://user:password@host:5432/name, " +
			"with any of @ / : # ? % in the password percent-encoded, or use --data DIR for SQLite")
	}
	connections := defaultConnections
	if text, ok := config.RuntimeParams["pool_max_conns"]; ok {
		delete(config.RuntimeParams, "pool_max_conns")
		if connections, err = strconv.Atoi(text); err != nil || connections < 2 {
			return nil, fmt.Errorf("pool_max_conns in the database URL is %q; make it a number of 2 or more", text)
		}
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	name := fmt.Sprintf("Postgres database %q on %s:%d", config.Database, config.Host, config.Port)
	pooled, err := behindPooler(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("cannot open the %s; check that it runs and that the URL is right: %w", name, err)
	}
	// A prepared statement spares planning, but a pooler may give each transaction a session that lacks it.
	if pooled && config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	pool := stdlib.OpenDB(*config)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	pool.SetConnMaxIdleTime(5 * time.Minute)
	db := newDB(name, pool, pool, connections)
	db.postgres = true
	if !pooled {
		db.notifier.direct = config
	}
	return db, nil
}

// behindPooler relies on a pooler's making up the process id that it greets with, as it has no one process to name.
func behindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	var backend uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&backend)
	return backend != conn.PgConn().PID(), errors.Join(err, conn.Close(ctx))
}

func openSQLite(ctx context.Context, dir string) (*DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err == nil {
		err = createPrivately(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the data folder %s; give --data a folder that you may write to: %w", dir, err)
	}
	writes, err := sqlitePool(path, 1)
	if err != nil {
		return nil, err
	}
	reads, err := sqlitePool(path, sqliteReaders)
	if err != nil {
		return nil, errors.Join(err, writes.Close())
	}
	db := newDB("SQLite database "+path, reads, writes, 1)
	db.file = path
	// A change of journal mode does not wait for another process's lock.
	err = whileBusy(ctx, func() error {
		_, err := db.Exec(ctx, "PRAGMA journal_mode = WAL")
		return err
	})
	if err != nil {
		advice := cmp.Or(StorageCause(err), "if it is damaged, restore a backup")
		return nil, errors.Join(fmt.Errorf("cannot open the %s: %s: %w", db, advice, err), db.Close())
	}
	return db, nil
}

// createPrivately makes sure that a file exists. SQLite would let every user read it.
func createPrivately(path string) error {
	if err := datadir.Make(filepath.Dir(path)); err != nil {
		return err
	}
	// Closing an existing database would drop this process's locks on it.
	file, err := os.OpenFile(filepath.Clean(path), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func sqlitePool(path string, connections int) (*sql.DB, error) {
	settings := url.Values{"_txlock": {"immediate"}, "_pragma": {
		fmt.Sprintf("busy_timeout(%d)", lockPatience.Milliseconds()),
		"foreign_keys(1)",
		"synchronous(FULL)", // What was confirmed survives a power cut.
		"fullfsync(1)",      // On macOS, a plain fsync leaves it in the drive's cache.
		"secure_delete(1)",  // A deleted account leaves the file too.
	}}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	pool, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	return pool, nil
}

func whileBusy(ctx context.Context, try func() error) error {
	deadline := time.Now().Add(lockPatience)
	for {
		err := try()
		if !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}
