package daemon

import (
	"context"
	"sync"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// roomLeases stands between a room, which knows accounts, and its ledger,
// which knows leases. It is a seat.Ledger.
type roomLeases struct {
	uplink *uplink.Uplink
	room   seat.Room
	ledger *uplink.Ledger

	mu        sync.Mutex
	byAccount map[int64]*uplink.Lease
}

// admit gives the room a player and the ledger their lease, or does neither.
func (l *roomLeases) admit(arrival seat.Arrival, lease *uplink.Lease) (taken bool, err error) {
	if taken, err = l.hand(arrival, lease); !taken {
		return false, err
	}
	lease.OnEvict(func(why *fault.Error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		// A late order for an old lease must not end the same account's next stay.
		if l.byAccount[arrival.Account] == lease {
			l.room.Remove(arrival.Account, why)
		}
	})
	return true, nil
}

// hand holds the lock throughout, so the room cannot commit for a lease that is not yet held.
func (l *roomLeases) hand(arrival seat.Arrival, lease *uplink.Lease) (taken bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byAccount[arrival.Account] != nil {
		// The old lease ran out unnoticed. Its player's progress must never be stored under the new one.
		lost := fault.LeaseLost.New("a save of this room was taken over; join again to go on from the last save")
		l.room.Close(lost)
		return false, lost
	}
	if !l.room.Admit(arrival) {
		return false, nil
	}
	if lease != nil {
		l.ledger.Hold(lease)
		l.byAccount[arrival.Account] = lease
	}
	return true, nil
}

// Commit implements seat.Ledger.
func (l *roomLeases) Commit(batch seat.Batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	changes := make([]uplink.Change, 0, len(batch.Saves)+len(batch.Release))
	for _, save := range batch.Saves {
		changes = append(changes, uplink.Change{
			Lease: l.byAccount[save.Account], Save: &service.Save{Data: save.Content, Level: save.Level},
		})
	}
	for _, account := range batch.Release {
		changes = append(changes, uplink.Change{Lease: l.byAccount[account], Release: true})
		delete(l.byAccount, account)
	}
	if batch.Stored == nil {
		l.ledger.Commit(changes, nil)
		return
	}
	l.ledger.Commit(changes, func(err error) {
		if err == nil {
			batch.Stored()
		}
	})
}

func (l *roomLeases) travel(ctx context.Context, accounts []int64, level, spawn string, together bool) ([]wire.Move, error) {
	leases, err := l.leasesOf(accounts)
	if err != nil {
		return nil, err
	}
	tickets, err := l.uplink.Transfer(ctx, leases, service.Destination{Level: level, Spawn: spawn, Fresh: together})
	if err != nil {
		return nil, err
	}
	moves := make([]wire.Move, len(tickets))
	for i, ticket := range tickets {
		moves[i] = wire.Move{Level: ticket.Level, URL: ticket.URL, Ticket: ticket.Ticket}
	}
	return moves, nil
}

func (l *roomLeases) leasesOf(accounts []int64) ([]*uplink.Lease, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	leases := make([]*uplink.Lease, len(accounts))
	for i, account := range accounts {
		if leases[i] = l.byAccount[account]; leases[i] == nil {
			return nil, fault.Unavailable.New("a player left before the move; try it again")
		}
	}
	return leases, nil
}
