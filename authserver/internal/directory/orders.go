package directory

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/watches"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/maintenance"
	"github.com/tickhall/tickhall/internal/store/notices"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// ordersPoll is how soon an order that another process wrote is seen.
const ordersPoll = 200 * time.Millisecond

// orderCache is the orders of all servers, read from the database once for all of
// them, so that the cost of watching does not grow with their number.
type orderCache struct {
	// turn is held while reading. It is a channel so that a wait for it can end.
	turn   chan struct{}
	latest allOrders

	mu      sync.Mutex
	changed chan struct{}
}

// allOrders is the orders of all servers at one moment.
type allOrders struct {
	evictions map[string][]service.Eviction
	notices   []service.Notice
	watches   map[string][]service.Watch
	regrouped int64
	takenAt   time.Time
	// closesAt is when maintenance sends players away, or zero.
	closesAt time.Time
	// stale is closed when this process writes an order.
	stale <-chan struct{}
}

func newOrderCache() *orderCache {
	return &orderCache{turn: make(chan struct{}, 1), changed: make(chan struct{})}
}

// invalidate spares an order of this process the wait for the next poll.
func (c *orderCache) invalidate() {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(c.changed)
	c.changed = make(chan struct{})
}

func (c *orderCache) read(ctx context.Context, db *database.DB, now time.Time) (allOrders, error) {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return allOrders{}, ctx.Err()
	}
	c.mu.Lock()
	next := allOrders{stale: c.changed, takenAt: time.Now()}
	c.mu.Unlock()
	if c.latest.stale == next.stale && time.Since(c.latest.takenAt) < ordersPoll {
		return c.latest, nil
	}
	if err := next.load(ctx, db, now); err != nil {
		return next, err
	}
	c.latest = next
	return next, nil
}

func (r *allOrders) load(ctx context.Context, db *database.DB, now time.Time) error {
	// One query looks for both, since most games have neither.
	var inMaintenance bool
	var state *maintenance.Plan
	err := db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM maintenance), coalesce(max(regrouped), 0) FROM push_log`).Scan(&inMaintenance, &r.regrouped)
	if inMaintenance {
		state, err = maintenance.Read(ctx, db)
	}
	if err != nil {
		return err
	}
	var closed *fault.Error
	if state != nil {
		r.closesAt = state.ClosesAt
	}
	if !r.closesAt.IsZero() && !now.Before(r.closesAt) {
		closed = state.Fault()
	}
	if r.evictions, err = saves.Evictions(ctx, db, closed); err != nil {
		return err
	}
	if r.watches, err = watches.Active(ctx, db, now); err != nil {
		return err
	}
	r.notices, err = notices.Recent(ctx, db, now)
	return err
}

// AwaitOrders returns a server's orders once they differ from those that it
// has seen, or after service.OrdersWait.
func (d *Directory) AwaitOrders(ctx context.Context, request service.OrdersRequest) (service.Orders, error) {
	giveUp := time.After(service.OrdersWait)
	for {
		latest, err := d.orders.read(ctx, d.db, d.config.Now())
		orders := service.Orders{Evictions: latest.evictions[request.Incarnation], Notices: latest.notices, Watches: latest.watches[request.Server]}
		orders.Regrouped = latest.regrouped
		orders.Digest = digest(orders)
		// The countdown is no part of the digest, or the orders would never stop changing.
		orders.ClosesIn = max(latest.closesAt.Sub(d.config.Now()), 0)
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
	encoded, _ := json.Marshal(value) // JSON follows pointers, where fmt would print their addresses.
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}
