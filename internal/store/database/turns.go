package database

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// turns hands out the connections for writing in order of asking. The pool itself
// picks a waiter at random, so a write could wait without end.
type turns struct {
	connections *semaphore.Weighted
	// queue lets only as many ordinary writes ask for a connection as there are
	// connections. It is nil for urgent writes, which thus pass all the others.
	queue *semaphore.Weighted
}

func newTurns(connections int) turns {
	return turns{semaphore.NewWeighted(int64(connections)), semaphore.NewWeighted(int64(connections))}
}

// Urgent returns the same database, for writes that go ahead of those that wait.
// Keep it for what is rare and small: a storm of joins must not hold up a heartbeat.
func (db *DB) Urgent() *DB {
	urgent := *db
	urgent.turns.queue = nil
	return &urgent
}

func (t turns) take(ctx context.Context) error {
	if t.queue != nil {
		if err := t.queue.Acquire(ctx, 1); err != nil {
			return err
		}
	}
	err := t.connections.Acquire(ctx, 1)
	if err != nil {
		t.leaveQueue()
	}
	return err
}

func (t turns) release() {
	t.connections.Release(1)
	t.leaveQueue()
}

func (t turns) leaveQueue() {
	if t.queue != nil {
		t.queue.Release(1)
	}
}
