package service

import (
	"encoding/json"
	"fmt"
)

// Topic is one kind of change that needs no lease, such as a score. A room's
// batch appends it to the outbox, and an authserver folds it in afterwards.
type Topic[T any] struct{ Name string }

// OutboxEntry is one such change.
type OutboxEntry struct {
	// Sequence is the number of the room's commit that has it.
	Sequence int64           `json:"sequence"`
	Topic    string          `json:"topic"`
	Data     json.RawMessage `json:"data"`
}

// Entry encodes a change. It panics on what JSON cannot hold, such as NaN, so check a game's numbers first.
func (t Topic[T]) Entry(change T) OutboxEntry {
	data, err := json.Marshal(change)
	if err != nil {
		panic(fmt.Sprintf("service: a change of the topic %q cannot be encoded: %v", t.Name, err))
	}
	return OutboxEntry{Topic: t.Name, Data: data}
}
