package directory

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// Transfer gives players who are in play tickets to one other room. It is
// allowed during maintenance, since they are no newcomers.
func (d *Directory) Transfer(ctx context.Context, request service.TransferRequest) (tickets []service.Ticket, err error) {
	options, err := d.checkOptions(service.RoomOptions{Private: true, Settings: request.Settings})
	if err = cmp.Or(err, checkText("the level's name", request.Level), checkText("the spawn point's name", request.Spawn), checkKey(request.Level, request.Key)); err != nil {
		return nil, err
	}
	if len(request.Leases) == 0 {
		return nil, fault.BadRequest.New("a transfer names no player; give it one or more")
	}
	err = d.db.Tx(ctx, func(tx *database.Tx) error {
		now := d.config.Now()
		who, err := gatherParty(ctx, tx, request.Leases, now)
		if err != nil {
			return err
		}
		var found room
		made := true
		switch {
		case request.Key != "":
			found, made, err = d.keyedRoom(ctx, tx, request.Level, request.Key, who, now)
		case request.Fresh:
			found, err = d.makeRoom(ctx, tx, service.Room{Level: request.Level, Name: request.Level, RoomOptions: options, Trusted: true}, who, now)
		case request.KeepPrivate:
			found, made, err = d.groupRoom(ctx, tx, request.Level, who, now)
		default:
			found, made, err = d.anyRoom(ctx, tx, request.Level, who, now)
		}
		tickets = make([]service.Ticket, len(request.Leases))
		for i := 0; err == nil && i < len(tickets); i++ {
			lease := request.Leases[i]
			tickets[i], err = d.issue(ctx, tx, found, pass{
				account: lease.Account, afterClaim: lease.Claim, spawn: request.Spawn, host: made && found.hasHost() && i == 0,
			}, now)
		}
		return err
	})
	return tickets, err
}

// gatherParty checks that each player is still in play under that lease, and
// keeps a ban or a logout from slipping in before the tickets exist.
func gatherParty(ctx context.Context, tx *database.Tx, leases []service.Lease, now time.Time) (party, error) {
	var who party
	for _, lease := range leases {
		who.accounts = append(who.accounts, lease.Account)
	}
	byAccount := func(a, b service.Lease) int { return cmp.Compare(a.Account, b.Account) }
	for _, held := range slices.SortedFunc(slices.Values(leases), byAccount) {
		if _, err := account.Identify(ctx, tx, held.Account, now); err != nil {
			return who, err
		}
		lease, err := saves.Lock(ctx, tx, held.Account)
		if err != nil {
			return who, err
		}
		if lease.Lease != held || lease.Evicted != nil {
			return who, fault.LeaseLost.New("a player of the transfer is leaving or has left; send the others without them")
		}
	}
	err := tx.QueryRow(ctx, `SELECT game_version FROM leases WHERE account_id = $1`, who.leader()).Scan(&who.version)
	return who, err
}
