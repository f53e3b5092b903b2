// Package records stores what all rooms share: Dictionaries under keys, each with
// one writer at a time, and counters.
//
//	grant, err := records.Take(ctx, db, claim, now, lapsed)
//	err = records.Write(ctx, tx, entries, now)
package records

import (
	"context"
	"database/sql"
	"errors"
	"time"
	"unicode"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const selectRecord = `SELECT key, value, version, public FROM records `

func scan(row database.Row) (record service.Record, err error) {
	err = row.Scan(&record.Key, &record.Value, &record.Version, &record.Public)
	return record, err
}

// Read returns a record, which has only its key if it does not exist.
func Read(ctx context.Context, q database.Querier, key string) (service.Record, error) {
	if err := service.CheckKeyText(key); err != nil {
		return service.Record{}, err
	}
	record, err := scan(q.QueryRow(ctx, selectRecord+`WHERE key = $1`, key))
	if errors.Is(err, sql.ErrNoRows) {
		return service.Record{Key: key}, nil
	}
	return record, err
}

// Audience says which records a list has.
type Audience int

// Operators see all, rules all but Tickhall's own, and clients the public ones.
const (
	ForOperators Audience = iota
	ForRules
	ForClients
)

// afterReserved is the first key after those that start with service.ReservedRecords.
const afterReserved = "A"

var errPageFull = errors.New("the page is full")

// List returns one page of a range.
func List(ctx context.Context, q database.Querier, wanted service.RecordRange, audience Audience) (page service.RecordPage, err error) {
	if err := wanted.Check(); err != nil {
		return page, err
	}
	page.Records = []service.Record{}
	limit := wanted.Limit
	if limit == 0 {
		limit = service.MaxRecordsInPage
	}
	read := func(from, to, condition string) error {
		if from >= to {
			return nil
		}
		return database.Each(ctx, q, func(row database.Row) error {
			record, err := scan(row)
			if err == nil && !page.Add(record, limit) {
				return errPageFull
			}
			return err
		}, selectRecord+`WHERE key >= $1 AND key <> $2 AND key < $3`+condition+` ORDER BY key LIMIT $4`, from, wanted.After, to, limit+1)
	}
	switch from, to := max(wanted.Prefix, wanted.After), wanted.Prefix+string(unicode.MaxRune); audience {
	case ForOperators:
		err = read(from, to, "")
	case ForClients:
		err = read(from, to, ` AND public`)
	case ForRules:
		// A condition would read through the save of every keyed room.
		if err = read(from, min(to, service.ReservedRecords), ""); err == nil {
			err = read(max(from, afterReserved), to, "")
		}
	}
	if errors.Is(err, errPageFull) {
		err = nil
	}
	return page, err
}

// Write stores the records of a batch, and fails with fault.LeaseLost if one's lease is no longer held.
func Write(ctx context.Context, tx *database.Tx, entries []service.RecordEntry, now time.Time) error {
	for _, entry := range entries {
		// Either statement locks the lease, so a takeover waits for this transaction and then reads what it wrote.
		statement := `UPDATE record_leases SET until = 0 WHERE key = $1 AND epoch = $2 AND epoch <> 0`
		if entry.Release {
			statement = `DELETE FROM record_leases WHERE key = $1 AND epoch = $2 AND epoch <> 0`
		}
		held, err := tx.Exec(ctx, statement, entry.Key, entry.Epoch)
		switch record := entry.Record; {
		case err != nil, record == nil && entry.Release:
		case held == 0:
			err = fault.LeaseLost.New("another server took over a record that this room held; join again to go on from the last save")
		case record != nil:
			err = put(ctx, tx, entry.Key, *record, now)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// put deletes a record that has no value.
func put(ctx context.Context, tx *database.Tx, key string, record service.Record, now time.Time) error {
	if len(record.Value) == 0 {
		_, err := tx.Exec(ctx, `DELETE FROM records WHERE key = $1`, key)
		return err
	}
	_, err := tx.Exec(ctx, `INSERT INTO records (key, value, version, public, updated_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (key) DO UPDATE SET value = $2, version = $3, public = $4, updated_at = $5`,
		key, record.Value, record.Version, record.Public, now.UnixMicro())
	return err
}
