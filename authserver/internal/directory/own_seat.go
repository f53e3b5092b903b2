package directory

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// heldSeat is where an account is in play, perhaps through a game that has crashed.
type heldSeat struct {
	room, client string
	draining     bool
}

// seatOf returns the zero heldSeat if the account has none to come back to. One who
// was sent away has none, nor has the host of a relay room, which ends with their session.
func seatOf(ctx context.Context, tx *database.Tx, account int64) (held heldSeat, err error) {
	err = tx.QueryRow(ctx, `
		SELECT r.id, l.latest_client, s.draining FROM leases l JOIN rooms r ON r.id = l.room_id JOIN servers s ON s.id = r.server_id
		WHERE l.account_id = $1 AND coalesce(l.evict_code, $2) = $2 AND (r.level <> 'relay' OR r.host_account <> $1)`,
		account, fault.LoggedInElsewhere.Code).Scan(&held.room, &held.client, &held.draining)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return held, err
}

// ownRoom returns the room that still holds a player's seat, for a join that names no room and
// comes from another run of the game. The run that has the seat asks because it wants to leave.
func (d *Directory) ownRoom(ctx context.Context, tx *database.Tx, request service.JoinRequest, who party, now time.Time) (own room, has bool, err error) {
	if request.Create || request.Code+request.Room+request.Key != "" {
		return own, false, nil
	}
	held, err := seatOf(ctx, tx, who.leader())
	if err != nil || held.room == "" || request.Client != "" && request.Client == held.client {
		return own, false, err
	}
	own, err = d.namedRoom(ctx, tx, service.JoinRequest{Level: request.Level, Room: held.room}, who, now)
	if _, refused := errors.AsType[*fault.Error](err); refused {
		return own, false, nil
	}
	// Of a draining server's rooms, only a match goes on.
	return own, err == nil && (!held.draining || own.locked || own.Private), err
}

// reseat returns the seat that the account still has in the ticket's room, if that is locked. Rules
// do not expect a join there, and may end the match on a leave, so the stay goes on under its lease.
func (r *redemption) reseat(ctx context.Context, lease saves.Lease) (*service.HeldSeat, error) {
	isReturn := r.request.CanReseat && !r.ticket.granted && r.ticket.afterClaim == "" && r.room.locked && !r.room.hasHost()
	if !isReturn || lease.Holder != r.request.Incarnation || lease.Evicted != nil {
		return nil, nil
	}
	held, err := seatOf(ctx, r.tx, lease.Account)
	if err != nil || held.room != r.room.ID {
		return nil, err
	}
	if _, err := r.tx.Exec(ctx, `UPDATE tickets SET holds_seat = FALSE WHERE hash = $1`, r.ticket.hash); err != nil {
		return nil, err
	}
	seat := &service.HeldSeat{Account: lease.Account, Room: held.room, Claim: lease.Claim}
	return seat, saves.Request(ctx, r.tx, lease.Account, lease.Claim, r.ticket.client)
}
