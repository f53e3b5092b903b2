package uplink

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// redeemFailures is how many calls in a row may fail before Redeem does: enough
// to get past a lost reply, and few enough to tell a player of an outage soon.
const redeemFailures = 5

// Admission is what a ticket stood for, and the lease on the save in it.
type Admission struct {
	service.Admission
	// Lease is nil for a dedicated host.
	Lease *Lease
}

// Redeem uses up a ticket. If the account is in play, here or elsewhere, it
// has that player evicted and waits for their last save, or for the end of
// their server's lease. A guest of a relay room also waits until a Status has
// listed the room. The error is a fault for the client.
//
// Unless it is nil, reseat is called for a player who is still in the ticket's locked
// room. If it reports true, Redeem returns neither an admission nor an error.
func (u *Uplink) Redeem(ctx context.Context, ticket string, reseat func(service.HeldSeat) bool) (*Admission, error) {
	lease := u.newClaim()
	request := service.RedeemRequest{Process: u.process, Ticket: ticket, Claim: lease.id.Claim, CanReseat: reseat != nil}
	granted, unsure, err := u.awaitGrant(ctx, request, reseat)
	switch {
	case err != nil && unsure:
		lease.Abandon()
		return nil, err
	case err != nil, granted == nil:
		u.forget(lease.id.Claim)
		return nil, err
	case granted.Player.ID == 0:
		u.forget(lease.id.Claim)
		return &Admission{Admission: *granted}, nil
	}
	lease.id.Account, lease.id.Epoch = granted.Player.ID, granted.Epoch
	lease.groupsCursor = granted.GroupsCursor
	return &Admission{Admission: *granted, Lease: lease}, nil
}

// awaitGrant repeats the request until it is settled. If it fails, unsure says
// that a call went unanswered, and so may have got the lease.
func (u *Uplink) awaitGrant(ctx context.Context, request service.RedeemRequest, reseat func(service.HeldSeat) bool) (granted *service.Admission, unsure bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, u.config.RedeemWait)
	defer cancel()
	var (
		retry    backoff
		waiting  *fault.Error
		failures int
	)
	for {
		reply, err := service.Redeem.Do(ctx, u.config.Client, request)
		switch {
		case fault.Unavailable.Is(err), fault.Internal.Is(err):
			unsure = true
			if failures++; failures == redeemFailures {
				return nil, unsure, err
			}
		case err != nil:
			return nil, unsure, err
		case reply.Admission != nil:
			return reply.Admission, unsure, nil
		case reply.Seat != nil:
			if reseat(*reply.Seat) {
				return nil, false, nil
			}
			request.CanReseat, request.Replaces = false, reply.Seat.Claim
			continue
		default:
			// From here on, a seat would be that of a newer login.
			request.CanReseat = false
			waiting, failures = reply.Waiting, 0
		}
		if !retry.wait(ctx) {
			if waiting != nil {
				err = waiting
			}
			return nil, unsure, err
		}
	}
}

// Transfer gets a ticket for each account, in order, all to one room. It blocks,
// so a room calls it from another goroutine. The players stay where they are
// until the room hands them their tickets and releases their leases.
func (l *Ledger) Transfer(ctx context.Context, accounts []int64, to service.Destination) ([]service.Ticket, error) {
	leases, err := l.leasesOf(accounts)
	if err != nil {
		return nil, err
	}
	return service.Transfer.Do(ctx, l.uplink.config.Client, service.TransferRequest{Destination: to, Leases: leases})
}

func (l *Ledger) leasesOf(accounts []int64) ([]service.Lease, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var leases []service.Lease
	for _, account := range accounts {
		if l.held[account] == nil {
			return nil, fault.Unavailable.New("a player left before the move; try it again")
		}
		leases = append(leases, l.held[account].id)
	}
	return leases, nil
}
