package seat

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// Ledger stores a room's saves. Commit never blocks.
type Ledger interface {
	Commit(batch Batch)
}

// Records gets a room's ledger the leases of records, and word of deliveries.
type Records interface {
	// TakeRecords never blocks. It calls done once, from any goroutine: with the records in the order of
	// their keys, once the ledger holds them all, or with an error, at the latest when ctx ends.
	// Done must not block. A lease lasts until a batch releases it, or the room ends.
	TakeRecords(ctx context.Context, keys []string, done func([]service.Record, error))
	// WatchDeliveries calls arrived, from any goroutine, whenever a character may have got a delivery, until ctx ends.
	WatchDeliveries(ctx context.Context, character int64, arrived func())
}

// Batch is what one tick changed, which lands whole or not at all.
type Batch struct {
	// Saves, by account, must hold every save that differs from the last batch,
	// also when only one player is leaving. Their bytes must not change afterwards.
	Saves map[int64]service.Save
	// Release lists the accounts whose leases end with this batch.
	Release []int64
	// Records, by key, are those that changed, and ReleaseRecords those whose leases end with this batch.
	Records        map[string]service.Record
	ReleaseRecords []string
	// Outbox holds the changes that need no lease.
	Outbox []service.OutboxEntry
	// Taken lists, by account, the deliveries that went into a save.
	Taken map[int64][]int64
	// Stored, unless nil, is called once, from any goroutine, and must not block:
	// with nil when this batch and all before it are in the database, or with an
	// error if the ledger has failed. An outage only delays it.
	Stored func(error)
}

// IsEmpty reports whether there is nothing to store, and nobody to tell.
func (b Batch) IsEmpty() bool {
	return len(b.Saves)+len(b.Release)+len(b.Records)+len(b.ReleaseRecords)+len(b.Outbox)+len(b.Taken) == 0 && b.Stored == nil
}
