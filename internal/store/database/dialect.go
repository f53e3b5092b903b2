package database

import "context"

// LockName makes the transactions that give the same name take turns, from here to their ends. On SQLite all do.
func (tx *Tx) LockName(ctx context.Context, name string) error {
	if !tx.postgres {
		return nil
	}
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, name)
	return err
}

// TakeID returns an id that the table's own rows will never get. The table must have had a row.
func (tx *Tx) TakeID(ctx context.Context, table string) (int64, error) {
	if tx.postgres {
		return Column[int64](tx.QueryRow(ctx, `SELECT nextval(pg_get_serial_sequence($1, 'id'))`, table))
	}
	return Column[int64](tx.QueryRow(ctx, `UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = $1 RETURNING seq`, table))
}
