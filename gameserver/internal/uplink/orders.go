package uplink

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// followOrders keeps one call open to the authserver, down which orders come.
func (u *Uplink) followOrders() {
	var (
		retry backoff
		last  service.Orders
	)
	for u.life.Err() == nil {
		ctx, cancel := context.WithTimeout(u.life, service.OrdersWait+5*time.Second)
		orders, err := service.AwaitOrders.Do(ctx, u.config.Client, service.OrdersRequest{Process: u.process, Seen: last.Digest})
		cancel()
		if err != nil {
			retry.wait(u.life)
			continue
		}
		retry = backoff{}
		for _, notice := range orders.Notices {
			if u.config.OnNotice != nil && !slices.Contains(last.Notices, notice) {
				u.config.OnNotice(notice, orders.ClosesIn)
			}
		}
		u.obey(orders)
		if u.regrouped.Swap(orders.Regrouped) != orders.Regrouped {
			u.regrouping.Raise()
		}
		if !slices.Equal(orders.Watches, last.Watches) {
			u.setWatches(orders.Watches)
		}
		last = orders
	}
}

func (u *Uplink) obey(orders service.Orders) {
	u.mu.Lock()
	leases := maps.Clone(u.leases)
	u.mu.Unlock()

	for _, eviction := range orders.Evictions {
		if lease := leases[eviction.Lease.Claim]; lease != nil {
			lease.evict(&eviction.Why)
		} else {
			// The grant landed after Redeem had given up on it.
			u.abandon(eviction.Lease)
		}
	}
}
