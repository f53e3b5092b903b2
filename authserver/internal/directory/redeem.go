package directory

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// redemption is one call of Redeem, inside its transaction.
type redemption struct {
	*Directory
	tx      *database.Tx
	request service.RedeemRequest
	now     time.Time
	ticket  usedTicket
	room    room
	// evicted is set if this call ordered the holder out.
	evicted bool
}

// Redeem uses up a ticket and grants its account's lease. If the lease is held
// it orders the holder out, and the reply says to ask again. A repeat with the
// same claim gets the same admission, so a lost reply does no harm. A player who
// is still in the ticket's locked room gets that seat, and no new lease.
func (d *Directory) Redeem(ctx context.Context, request service.RedeemRequest) (reply service.RedeemReply, err error) {
	r := redemption{Directory: d, request: request, now: d.config.Now()}
	// A forged or used ticket costs one read and no lock.
	if r.ticket, err = readTicket(ctx, d.db, request, r.now); err != nil {
		return reply, err
	}
	err = d.db.Tx(ctx, func(tx *database.Tx) (err error) {
		r.tx = tx
		reply, err = r.run(ctx)
		return err
	})
	if reply.Waiting != nil && r.evicted {
		d.orders.invalidate()
	}
	return reply, err
}

func (r *redemption) run(ctx context.Context) (service.RedeemReply, error) {
	var none service.RedeemReply
	player, err := r.identify(ctx)
	if err == nil {
		err = r.use(ctx, r.tx, &r.ticket, r.request.Claim, r.now)
	}
	if err == nil {
		err = r.loadRoom(ctx)
	}
	if err != nil {
		return none, err
	}
	admission := &service.Admission{Player: player, Room: r.room.Room, Spawn: r.ticket.spawn, Host: r.ticket.host, PassesLock: r.ticket.passesLock}
	if player.ID == 0 {
		return service.RedeemReply{Admission: admission}, nil
	}
	if err := r.takeMatchSeat(ctx, admission); err != nil {
		return none, err
	}
	lease, err := saves.Lock(ctx, r.tx, r.ticket.account)
	if err != nil {
		return none, err
	}
	if seat, err := r.reseat(ctx, lease); err != nil || seat != nil {
		return service.RedeemReply{Seat: seat}, err
	}
	if err := r.requestLease(ctx, lease); err != nil {
		return none, err
	}
	admission.Epoch = lease.Epoch
	if !r.ticket.granted {
		if waiting, err := r.obstacle(ctx, lease); err != nil || waiting != nil {
			return service.RedeemReply{Waiting: waiting}, err
		}
		if admission.Epoch, err = r.grant(ctx, lease); err != nil {
			return none, err
		}
	}
	admission.GroupsCursor = r.ticket.log.Newest
	if admission.Groups, err = r.config.Groups.AtJoin(ctx, r.tx, r.ticket.log, player.ID); err != nil {
		return none, err
	}
	stored, _, err := saves.Read(ctx, r.tx, player.ID)
	admission.Save = stored.Save
	return service.RedeemReply{Admission: admission}, err
}

// identify locks the ticket's account, if it has one.
func (r *redemption) identify(ctx context.Context) (service.Player, error) {
	if r.ticket.account == 0 {
		return service.Player{}, nil
	}
	who, err := account.Identify(ctx, r.tx, r.ticket.account, r.now)
	return service.Player{ID: who.ID, Character: who.Character.ID, Name: who.Character.Name, Guest: who.Guest, Staff: who.Staff, Extras: who.Extra}, err
}

func (r *redemption) loadRoom(ctx context.Context) (err error) {
	r.room, err = scanRoom(r.tx.QueryRow(ctx, selectRoom+`WHERE r.id = $1`, r.ticket.room))
	if errors.Is(err, sql.ErrNoRows) || (err == nil && r.room.hasHost() && r.room.state == roomGone) {
		return fault.RoomClosed.New("the room has closed; join another")
	}
	return err
}

// requestLease fails unless this is the account's newest login. So an older
// one, or its trip through a portal, never fights back.
func (r *redemption) requestLease(ctx context.Context, lease saves.Lease) error {
	switch {
	case r.ticket.granted:
		if lease.Claim != r.request.Claim {
			return badTicket()
		}
		return nil
	case !r.ticket.fresh && lease.LatestClaim == r.request.Claim:
		return nil
	case r.request.Replaces != "" && r.request.Replaces == lease.LatestClaim:
		// The seat could not be handed over, and no newer login has come since.
	case !r.ticket.fresh, r.ticket.afterClaim != "" && r.ticket.afterClaim != lease.LatestClaim:
		return loggedInElsewhere()
	}
	if r.evicted = lease.Holder != "" && lease.Evicted == nil; r.evicted {
		if err := saves.Evict(ctx, r.tx, lease.Account, loggedInElsewhere()); err != nil {
			return err
		}
	}
	client := r.ticket.client
	if r.ticket.afterClaim != "" {
		client = lease.LatestClient
	}
	return saves.Request(ctx, r.tx, lease.Account, r.request.Claim, client)
}

func loggedInElsewhere() *fault.Error {
	return fault.LoggedInElsewhere.New("this account joined from another window or machine")
}

// obstacle returns what the player must wait for, or nil.
func (r *redemption) obstacle(ctx context.Context, lease saves.Lease) (*fault.Error, error) {
	if r.room.hasHost() && !r.ticket.host && r.room.state == roomNew {
		return fault.RoomClosed.New("the room's host never arrived; join another"), nil
	}
	if lease.Holder == "" {
		return nil, nil
	}
	if lease.Holder != r.request.Incarnation {
		if lapsed, err := r.Lapsed(ctx, r.tx, lease.Holder); err != nil || lapsed {
			return nil, err
		}
	}
	return fault.SaveBusy.New("the server that last ran this account has not yet stored its save; join again shortly").After(time.Second), nil
}

func (r *redemption) grant(ctx context.Context, lease saves.Lease) (int64, error) {
	if _, err := r.tx.Exec(ctx, `UPDATE tickets SET granted = TRUE, holds_seat = FALSE WHERE hash = $1`, r.ticket.hash); err != nil {
		return 0, err
	}
	if r.ticket.passesLock {
		// Or a player whom the rules send away could come back through the lock.
		if err := FreeSeats(ctx, r.tx, r.room.ID, r.ticket.account); err != nil {
			return 0, err
		}
	}
	return saves.Grant(ctx, r.tx, lease, r.request.Incarnation, r.room.Room, r.now)
}
