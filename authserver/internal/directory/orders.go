package directory

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/saves"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// ordersPoll is how soon an order that another process wrote is seen.
	ordersPoll = 200 * time.Millisecond
	// noticeLife is how long a notice waits for a server that is out of reach.
	noticeLife = time.Minute
)

// board is the orders of all servers, read from the database once for all of
// them, so that the cost of watching does not grow with their number.
type board struct {
	// turn is held while reading. It is a channel so that a wait for it can end.
	turn   chan struct{}
	latest reading

	mu      sync.Mutex
	changed chan struct{}
}

// reading is the board at one moment.
type reading struct {
	evictions map[string][]service.Eviction
	notices   []service.Notice
	watches   map[string][]service.Watch
	takenAt   time.Time
	// stale is closed when this process writes an order.
	stale <-chan struct{}
}

func newBoard() *board {
	return &board{turn: make(chan struct{}, 1), changed: make(chan struct{})}
}

// invalidate spares an order of this process the wait for the next poll.
func (b *board) invalidate() {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *board) read(ctx context.Context, db *database.DB, now time.Time) (reading, error) {
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return reading{}, ctx.Err()
	}
	b.mu.Lock()
	next := reading{stale: b.changed, takenAt: time.Now()}
	b.mu.Unlock()
	if b.latest.stale == next.stale && time.Since(b.latest.takenAt) < ordersPoll {
		return b.latest, nil
	}
	if err := next.load(ctx, db, now); err != nil {
		return next, err
	}
	b.latest = next
	return next, nil
}

func (r *reading) load(ctx context.Context, db *database.DB, now time.Time) error {
	state, err := ReadMaintenance(ctx, db)
	if err != nil {
		return err
	}
	var closed *fault.Error
	if state != nil && !state.ClosesAt.IsZero() && !now.Before(state.ClosesAt) {
		closed = state.fault()
	}
	if r.evictions, err = saves.Evictions(ctx, db, closed); err != nil {
		return err
	}
	if r.watches, err = readWatches(ctx, db, now); err != nil {
		return err
	}
	r.notices, err = database.All(ctx, db, func(row database.Row) (notice service.Notice, err error) {
		err = row.Scan(&notice.ID, &notice.Text, &notice.Maintenance)
		return notice, err
	}, `SELECT id, text, maintenance FROM notices WHERE posted_at > $1 ORDER BY posted_at, id`, now.Add(-noticeLife).UnixMicro())
	return err
}

// AwaitOrders returns a server's orders once they differ from those that it
// has seen, or after service.OrdersWait.
func (d *Directory) AwaitOrders(ctx context.Context, request service.OrdersRequest) (service.Orders, error) {
	giveUp := time.After(service.OrdersWait)
	for {
		latest, err := d.board.read(ctx, d.db, d.config.Now())
		orders := service.Orders{Evictions: latest.evictions[request.Incarnation], Notices: latest.notices, Watches: latest.watches[request.Server]}
		orders.Digest = digest(orders)
		if err != nil || orders.Digest != request.Seen {
			return orders, err
		}
		select {
		case <-latest.stale:
		case <-time.After(ordersPoll - time.Since(latest.takenAt)):
		case <-giveUp:
			return orders, nil
		case <-ctx.Done():
			return orders, ctx.Err()
		}
	}
}

// digest stands for a value that holds no pointers.
func digest(value any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", value)))
}
