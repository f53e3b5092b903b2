package database

import "context"

// flusher is work that a transaction gathers, and does last.
type flusher interface {
	Flush(ctx context.Context, tx *Tx) error
}

// Deferred returns the one T of a transaction, whose Flush runs just before the commit.
func Deferred[T any, P interface {
	*T
	flusher
}](tx *Tx) P {
	for _, kept := range tx.deferred {
		if found, ok := kept.(P); ok {
			return found
		}
	}
	made := P(new(T))
	tx.deferred = append(tx.deferred, made)
	return made
}

func (db *DB) commit(ctx context.Context, tx *Tx) error {
	for _, work := range tx.deferred {
		if err := work.Flush(ctx, tx); err != nil {
			return err
		}
	}
	err := tx.tx.Commit()
	if err == nil && tx.notifies {
		db.notifier.wake()
	}
	return err
}
