// Package outbox keeps the changes that need no lease. A room's transaction only
// appends them, so they never hold up its saves. They are folded in afterwards, each once.
//
//	box := outbox.New(db, log)
//	outbox.Handle(box, service.Additions, records.FoldAdditions)
//	go box.Run(ctx)
package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Poll is how soon an entry is folded if the process that stored it does not do so.
const Poll = 5 * time.Second

// Outbox folds the entries of the topics that it knows. It is safe for concurrent use, once every [Handle] is done.
type Outbox struct {
	db     *database.DB
	log    *slog.Logger
	topics map[string]*topic
	woken  chan struct{}
}

// New returns an Outbox that knows no topic.
func New(db *database.DB, log *slog.Logger) *Outbox {
	return &Outbox{db: db, log: log, topics: map[string]*topic{}, woken: make(chan struct{}, 1)}
}

// Handle has fold take a topic's changes, oldest first, in the transaction that removes them from the outbox.
// Only one such transaction of a topic runs at a time, over all authservers.
func Handle[T any](o *Outbox, of service.Topic[T], fold func(context.Context, *database.Tx, []T) error) {
	o.topics[of.Name] = &topic{name: of.Name, turn: make(chan struct{}, 1), fold: func(ctx context.Context, tx *database.Tx, rows []row) error {
		changes := make([]T, len(rows))
		for i, row := range rows {
			if err := json.Unmarshal(row.data, &changes[i]); err != nil {
				return err
			}
		}
		return fold(ctx, tx, changes)
	}}
}

// Add appends one change.
func Add[T any](ctx context.Context, tx *database.Tx, to service.Topic[T], change T) error {
	return Append(ctx, tx, []service.OutboxEntry{to.Entry(change)})
}

// Append appends entries, in their order.
func Append(ctx context.Context, tx *database.Tx, entries []service.OutboxEntry) error {
	inserter := tx.Inserter("outbox", "topic", "data")
	for _, entry := range entries {
		if err := inserter.Add(ctx, entry.Topic, []byte(entry.Data)); err != nil {
			return err
		}
	}
	return inserter.Flush(ctx)
}

// Wake has Run fold now. Call it after a transaction that appended.
func (o *Outbox) Wake() {
	select {
	case o.woken <- struct{}{}:
	default:
	}
}

// Run folds what comes, until ctx ends.
func (o *Outbox) Run(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-o.woken:
		case <-time.After(Poll):
		}
		if err := o.foldAll(ctx); err != nil && ctx.Err() == nil && !isOutage(err) {
			o.log.Error("the outbox was not folded; trying again", "error", err)
		}
	}
}

func (o *Outbox) foldAll(ctx context.Context) error {
	names, err := database.All(ctx, o.db, database.Column[string], `SELECT DISTINCT topic FROM outbox`)
	for _, name := range names {
		// A newer authserver may know a topic that this one does not.
		if known := o.topics[name]; known != nil {
			more, failure := o.foldSome(ctx, known)
			if err = errors.Join(err, failure); more {
				o.Wake()
			}
		}
	}
	return err
}

// Fold folds the entries of a topic that wait now.
func (o *Outbox) Fold(ctx context.Context, name string) error {
	for {
		if more, err := o.foldSome(ctx, o.topics[name]); err != nil || !more {
			return err
		}
	}
}
