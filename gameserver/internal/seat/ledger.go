package seat

import "github.com/tickhall/tickhall/internal/protocol/service"

// Ledger stores a room's saves. Commit never blocks.
type Ledger interface {
	Commit(batch Batch)
}

// Batch is what one tick changed, which lands whole or not at all.
type Batch struct {
	// Saves, by account, must hold every save that differs from the last batch,
	// also when only one player is leaving. Their bytes must not change afterwards.
	Saves map[int64]service.Save
	// Release lists the accounts whose leases end with this batch.
	Release []int64
	// Stored, unless nil, is called once, from any goroutine, and must not block:
	// with nil when this batch and all before it are in the database, or with an
	// error if the ledger has failed. An outage only delays it.
	Stored func(error)
}
