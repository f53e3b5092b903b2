package database

import "context"

// ExecEach runs a statement count times, with the arguments that args gives for each, and returns
// how many rows changed in all. It parses the statement once, which on SQLite costs more than running it.
func (tx *Tx) ExecEach(ctx context.Context, query string, count int, args func(index int) []any) (total int64, err error) {
	statement, err := tx.tx.PrepareContext(ctx, query)
	if err != nil {
		return 0, err
	}
	defer statement.Close()
	for i := 0; i < count && err == nil; i++ {
		var changed int64
		changed, err = changedRows(statement.ExecContext(ctx, args(i)...))
		total += changed
	}
	return total, err
}
