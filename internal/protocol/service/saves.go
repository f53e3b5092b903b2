package service

import "slices"

// The calls by which a game server stores progress.
var (
	// WriteSaves lands whole, or fails with fault.LeaseLost and changes nothing.
	WriteSaves = Call[Batch, Empty]{"write_saves", GameServer}
	// WriteShared is WriteSaves for a batch that [Batch.IsShared]. An authserver of 0.1.0 would store only its saves.
	WriteShared = Call[Batch, Empty]{"write_shared", GameServer}
	// ReleaseLeases lets go, with no save, of those leases that are still held.
	ReleaseLeases = Call[[]Lease, Empty]{"release_leases", GameServer}
)

// Save is an account's progress.
type Save struct {
	// Data is opaque here, and empty for an account that was never saved.
	Data []byte `json:"data,omitempty"`
	// Level is where a join with no level leads.
	Level string `json:"level,omitempty"`
}

// Lease is the right to write one account's save.
type Lease struct {
	Account int64 `json:"account"`
	// Epoch grows each time that the lease is granted.
	Epoch int64 `json:"epoch,omitempty"`
	// Claim is that of the RedeemRequest that got the lease.
	Claim string `json:"claim,omitempty"`
}

// Batch is all that a room has committed and not yet seen stored.
type Batch struct {
	// Ledger is random, and the same for every batch of a room.
	Ledger string `json:"ledger"`
	// Stored is the highest Sequence that the room has seen stored. A database that has less went back in time.
	Stored  int64         `json:"stored,omitempty"`
	Entries []Entry       `json:"entries"`
	Records []RecordEntry `json:"records,omitempty"`
	Outbox  []OutboxEntry `json:"outbox,omitempty"`
}

// IsShared reports whether the batch changes more than saves.
func (b Batch) IsShared() bool {
	return len(b.Records)+len(b.Outbox) > 0 || slices.ContainsFunc(b.Entries, func(e Entry) bool { return len(e.Taken) > 0 })
}

// Reaches returns the highest Sequence in the batch.
func (b Batch) Reaches() (sequence int64) {
	for _, entry := range b.Entries {
		sequence = max(sequence, entry.Sequence)
	}
	for _, entry := range b.Records {
		sequence = max(sequence, entry.Sequence)
	}
	for _, entry := range b.Outbox {
		sequence = max(sequence, entry.Sequence)
	}
	return sequence
}

// After returns the part of the batch that is newer than a commit.
func (b Batch) After(sequence int64) Batch {
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool { return e.Sequence <= sequence })
	b.Records = slices.DeleteFunc(slices.Clone(b.Records), func(e RecordEntry) bool { return e.Sequence <= sequence })
	b.Outbox = slices.DeleteFunc(slices.Clone(b.Outbox), func(e OutboxEntry) bool { return e.Sequence <= sequence })
	return b
}

// Entry is one account's part in a batch. With no Save and no Release it only
// checks that the lease is still held.
type Entry struct {
	Account int64 `json:"account"`
	Epoch   int64 `json:"epoch"`
	// Sequence is the number of the room's last commit that touched the entry.
	Sequence int64 `json:"sequence"`
	Save     *Save `json:"save,omitempty"`
	Release  bool  `json:"release,omitempty"`
	// Taken lists the deliveries whose content is in the save now.
	Taken []int64 `json:"taken,omitempty"`
}
