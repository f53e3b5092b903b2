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

func isDeadlock(err error) bool { return postgresCode(err) == "40P01" }

func isBusy(err error) bool {
	const primaryCode = 0xff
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
