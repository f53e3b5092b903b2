package database

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// primaryCode masks an extended result code of SQLite.
const primaryCode = 0xff

// IsUniqueViolation reports whether err came from a duplicate in a unique
// column. On Postgres the transaction that met it cannot go on.
func IsUniqueViolation(err error) bool {
	code := sqliteCode(err)
	return postgresCode(err) == "23505" ||
		code == sqlite3.SQLITE_CONSTRAINT_UNIQUE || code == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY
}

// IsUnavailable reports whether err means that the database is down, out of
// reach or busy, so that the same statement may succeed later.
func IsUnavailable(err error) bool {
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	code := postgresCode(err)
	return unreachable || broken || isBusy(err) || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) || errors.Is(err, io.EOF) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, context.DeadlineExceeded) ||
		// Connection faults, exhausted resources, and a server that is stopping.
		strings.HasPrefix(code, "08") || strings.HasPrefix(code, "53") || strings.HasPrefix(code, "57")
}

// ErrRace has Tx run its work again, if the work's error wraps it.
var ErrRace = errors.New("another transaction came first")

// lostRace also knows a deadlock, and a reference to a row that was deleted just after it was read.
func lostRace(err error) bool {
	code := postgresCode(err)
	return code == "40P01" || code == "23503" || errors.Is(err, ErrRace)
}

func isBusy(err error) bool {
	return sqliteCode(err)&primaryCode == sqlite3.SQLITE_BUSY
}

func postgresCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return sqlite3.SQLITE_OK
}
