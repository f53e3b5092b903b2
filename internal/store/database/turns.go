package database

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// turns hands out the connections for writing in order of asking. The pool itself
// picks a waiter at random, so a write could wait without end.
type turns struct {
	connections *semaphore.Weighted
	// queue lets only a few writes of one kind ask for a connection at once, so that they hold up
	// no other kind. It is nil for urgent writes, which thus pass all the others.
	queue, savesQueue *semaphore.Weighted
}

// newTurns keeps a quarter of the connections from ordinary writes, which may all be waiting for one lock.
func newTurns(connections int) turns {
	all := int64(connections)
	return turns{semaphore.NewWeighted(all), semaphore.NewWeighted(all - all/4), semaphore.NewWeighted(all)}
}

// ForSaves returns the same database, for writes that have a queue of their own. They wait behind no storm of joins.
func (db *DB) ForSaves() *DB {
	saves := *db
	saves.turns.queue = db.turns.savesQueue
	return &saves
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
