// Package database runs the same SQL on Postgres and on SQLite.
//
//	err := db.Tx(ctx, func(tx *database.Tx) error {
//		_, err := tx.Exec(ctx, `UPDATE accounts SET staff = $1 WHERE id = $2`, true, id)
//		return err
//	})
//
// Placeholders are $1, $2 and so on for both.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
)

// Querier is a DB or a Tx.
type Querier interface {
	// Exec runs a statement and returns the number of rows that it changed.
	Exec(ctx context.Context, query string, args ...any) (int64, error)
	Query(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	// QueryRow's Scan returns sql.ErrNoRows if there is no row.
	QueryRow(ctx context.Context, query string, args ...any) *sql.Row
	// ForUpdate ends a SELECT whose rows must stay as they are until the
	// transaction ends. It is empty on SQLite, where a Tx is the only writer.
	ForUpdate() string
}

// DB is a pool of connections, safe for concurrent use.
type DB struct {
	reads *sql.DB
	// writes is the same pool on Postgres. On SQLite it is one connection, so
	// that writers queue here instead of polling the file's lock.
	writes   *sql.DB
	turns    turns
	postgres bool
	name     string
	file     string // SQLite only
	// storageFailure is the last write that the disk refused. The copies of Urgent and ForSaves share it.
	storageFailure *atomic.Pointer[storageFailure]
	notifier       *notifier
}

// Postgres reports whether the database is Postgres rather than SQLite.
func (db *DB) Postgres() bool { return db.postgres }

// String names the database for people. It holds no password.
func (db *DB) String() string { return db.name }

// Close closes every connection.
func (db *DB) Close() error {
	db.notifier.close()
	return errors.Join(db.reads.Close(), db.writes.Close())
}

// Ping reports whether the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.reads.PingContext(ctx) }

// Exec implements Querier.
func (db *DB) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	if err := db.turns.take(ctx); err != nil {
		return 0, err
	}
	defer db.turns.release()
	changed, err := changedRows(db.writes.ExecContext(ctx, query, args...))
	return changed, db.noteStorageFailure(err)
}

// Query implements Querier.
func (db *DB) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return db.reads.QueryContext(ctx, query, args...)
}

// QueryRow implements Querier.
func (db *DB) QueryRow(ctx context.Context, query string, args ...any) *sql.Row {
	return db.reads.QueryRowContext(ctx, query, args...)
}

// ForUpdate implements Querier. Outside a transaction there is nothing to hold.
func (db *DB) ForUpdate() string { return "" }

// Tx is a transaction.
type Tx struct {
	tx       *sql.Tx
	postgres bool
	deferred []flusher
	notifies bool
}

// Tx commits what work does, or nothing if it fails. If it loses a race with another
// transaction, work is run again. It must use only tx: on SQLite, a write through
// db would wait for the transaction forever.
func (db *DB) Tx(ctx context.Context, work func(tx *Tx) error) error {
	const attempts = 5
	if err := db.turns.take(ctx); err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer db.turns.release()
	for attempt := 1; ; attempt++ {
		err := db.transact(ctx, db.writes, nil, work)
		if attempt == attempts || !lostRace(err) {
			return db.noteStorageFailure(err)
		}
	}
}

// Snapshot lets work read the database as of one moment, while others write.
func (db *DB) Snapshot(ctx context.Context, work func(tx *Tx) error) error {
	return db.transact(ctx, db.reads, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead}, work)
}

func (db *DB) transact(ctx context.Context, pool *sql.DB, options *sql.TxOptions, work func(tx *Tx) error) error {
	tx, err := pool.BeginTx(ctx, options)
	if err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer func() { _ = tx.Rollback() }() // Does nothing after a commit.
	begun := &Tx{tx: tx, postgres: db.postgres}
	if err := work(begun); err != nil {
		return err
	}
	return db.commit(ctx, begun)
}

// Exec implements Querier.
func (tx *Tx) Exec(ctx context.Context, query string, args ...any) (int64, error) {
	return changedRows(tx.tx.ExecContext(ctx, query, args...))
}

// Query implements Querier. Close the rows before the next statement.
func (tx *Tx) Query(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return tx.tx.QueryContext(ctx, query, args...)
}

// QueryRow implements Querier.
func (tx *Tx) QueryRow(ctx context.Context, query string, args ...any) *sql.Row {
	return tx.tx.QueryRowContext(ctx, query, args...)
}

// ForUpdate implements Querier.
func (tx *Tx) ForUpdate() string {
	if tx.postgres {
		return " FOR UPDATE"
	}
	return ""
}

// ForKeyShare ends a SELECT whose rows of one table must not be deleted until the transaction ends. It is empty on SQLite.
func (tx *Tx) ForKeyShare(table string) string {
	if tx.postgres {
		return " FOR KEY SHARE OF " + table
	}
	return ""
}

func changedRows(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Row is what *sql.Row and *sql.Rows have in common.
type Row interface{ Scan(into ...any) error }

// All runs a query and returns what scan makes of each row.
func All[T any](ctx context.Context, q Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := Each(ctx, q, func(row Row) error {
		one, err := scan(row)
		all = append(all, one)
		return err
	}, query, args...)
	return all, err
}

// Each runs a query and calls visit for each row.
func Each(ctx context.Context, q Querier, visit func(Row) error, query string, args ...any) error {
	rows, err := q.Query(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // Err reports the same failure.
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Column scans a row of one column, for All.
func Column[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}
