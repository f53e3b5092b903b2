package database

import (
	"context"
	"database/sql"
	"errors"
)

// Scratch lends work an empty SQLite database, for sorting more than fits in memory.
// What outgrows its cache goes to a temporary file that has no name, so not even a crash leaves it behind.
func Scratch(ctx context.Context, work func(*Tx) error) error {
	pool, err := sql.Open("sqlite", "file:?_pragma=journal_mode(OFF)&_pragma=temp_store(FILE)&_pragma=cache_size(-8192)")
	if err != nil {
		return err
	}
	scratch := newDB("scratch database", pool, pool, 1)
	return errors.Join(scratch.transact(ctx, pool, nil, work), pool.Close())
}
