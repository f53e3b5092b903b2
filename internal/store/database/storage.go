package database

import (
	"context"
	"crypto/rand"
	"time"

	sqlite3 "modernc.org/sqlite/lib"
)

const (
	// ProbeInterval is how often a service should call ProbeStorage.
	ProbeInterval = 5 * time.Second
	// A failure counts until the next probe, since a nearly full disk still takes some writes.
	storageFailureLife = ProbeInterval + time.Second
)

type storageFailure struct {
	cause string
	at    time.Time
}

// StorageCause says why the database refuses to store anything, and the fix, if that is what err means. Otherwise it returns "".
func StorageCause(err error) string {
	lite, postgres := sqliteCode(err)&primaryCode, postgresCode(err)
	switch {
	case lite == sqlite3.SQLITE_FULL, postgres == "53100":
		return "its disk is full; free some space"
	case lite == sqlite3.SQLITE_READONLY, lite == sqlite3.SQLITE_CANTOPEN:
		return "it is read-only; let the server write to the data folder and to every file in it"
	case postgres == "25006":
		return "it is read-only; use the primary server, and check its quota"
	case lite == sqlite3.SQLITE_IOERR, postgres == "58030":
		return "its disk is full or failing; check the free space and any quota"
	}
	return ""
}

func (db *DB) noteStorageFailure(err error) error {
	if cause := StorageCause(err); cause != "" {
		db.storageFailure.Store(&storageFailure{cause, time.Now()})
	}
	return err
}

// RecentStorageCause returns the StorageCause of a write that failed in the last few seconds, or "".
func (db *DB) RecentStorageCause() string {
	if last := db.storageFailure.Load(); last != nil && time.Since(last.at) < storageFailureLife {
		return last.cause
	}
	return ""
}

// ProbeStorage makes a write that leaves nothing behind, so that RecentStorageCause is also true of an idle database.
func (db *DB) ProbeStorage(ctx context.Context) error {
	return db.Urgent().Tx(ctx, func(tx *Tx) error {
		id := rand.Text()
		_, err := tx.Exec(ctx, `INSERT INTO ledgers (id, sequence, written_at) VALUES ($1, 0, 0)`, id)
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM ledgers WHERE id = $1`, id)
		}
		return err
	})
}
