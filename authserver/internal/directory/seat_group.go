package directory

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Group is players who enter one room, all of them or none.
type Group struct {
	// Members has the leader first, who hosts a new relay room.
	Members []Member
	// Where picks the room as it does for one player. Its Token, Client and Rejoin are not read.
	Where service.JoinRequest
	// Match, unless nil, says that the matchmaker chose. A new room is then private, and is told this
	// JSON. Its settings are still the clients' own choice. The members may enter a locked room.
	Match json.RawMessage
	// Hold is how long the seats are kept. Zero stands for a ticket's life.
	Hold time.Duration
}

// Member is one player of a group.
type Member struct {
	Account int64
	// Team counts from 1, and is zero for none.
	Team int
	// Rating is what replacements must be near.
	Rating float64
}

// MemberError is the refusal of one member, such as a ban.
type MemberError struct {
	Account int64
	Err     error
}

func (e *MemberError) Error() string { return fmt.Sprintf("account %d: %v", e.Account, e.Err) }

func (e *MemberError) Unwrap() error { return e.Err }

// SeatGroup holds a seat in one room for every member, who takes it with a join that names the room's id.
// After a fault, tx can go on, and holds nothing new but the charge for a wrong code.
func (d *Directory) SeatGroup(ctx context.Context, tx *database.Tx, group Group) (held service.HeldRoom, err error) {
	now := d.config.Now()
	where, err := d.checkJoin(group.Where)
	if err != nil {
		return held, err
	}
	who, err := gatherGroup(ctx, tx, group, now)
	if err != nil {
		return held, err
	}
	var found room
	made := true
	if group.Match != nil && where.Code+where.Room+where.Key == "" {
		where.Private = true
		found, err = d.makeRoom(ctx, tx, service.Room{Level: where.Level, Name: where.Level, RoomOptions: where.RoomOptions, Match: group.Match}, who, now)
	} else {
		found, made, err = d.chooseRoom(ctx, tx, where, who, now)
	}
	for i := 0; err == nil && i < len(group.Members); i++ {
		_, err = d.issue(ctx, tx, found, pass{
			account: group.Members[i].Account, passesLock: who.passesLock,
			host: made && found.hasHost() && i == 0, heldFor: cmp.Or(group.Hold, d.config.TicketLife),
		}, now)
		if err == nil && group.Match != nil {
			err = giveMatchSeat(ctx, tx, found.ID, group.Members[i])
		}
	}
	if err != nil {
		return held, err
	}
	return service.HeldRoom{Room: found.ID, Level: found.Name, Code: found.Code, Key: found.Key}, nil
}

// gatherGroup locks the members' accounts, in order, so that a ban either comes first or voids the seat.
func gatherGroup(ctx context.Context, tx *database.Tx, group Group, now time.Time) (party, error) {
	who := party{version: group.Where.GameVersion, passesLock: group.Match != nil, byClient: group.Match == nil}
	for _, member := range group.Members {
		who.accounts = append(who.accounts, member.Account)
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(who.accounts)))
	if len(sorted) == 0 || len(sorted) != len(who.accounts) {
		return who, fault.BadRequest.New("a group needs one player or more, and each only once")
	}
	everyone := account.Identity{Staff: true}
	for _, id := range sorted {
		player, err := account.Identify(ctx, tx, id, now)
		if _, refused := errors.AsType[*fault.Error](err); refused {
			return who, &MemberError{id, err}
		} else if err != nil {
			return who, err
		}
		everyone.Staff = everyone.Staff && player.Staff
	}
	return who, checkMaintenance(ctx, tx, everyone)
}

// heldRoom returns the room that a join names, if it holds a seat for the bearer, who inherits what came with it.
// A match that has ended is not started anew.
func (d *Directory) heldRoom(ctx context.Context, tx *database.Tx, request service.JoinRequest, bearer *pass, now time.Time) (found room, held bool, err error) {
	if request.Room == "" {
		return found, false, nil
	}
	var holdsSeat bool
	err = tx.QueryRow(ctx, `SELECT t.host, t.passes_lock,
			EXISTS (SELECT 1 FROM tickets WHERE account_id = $1 AND room_id = $2 AND holds_seat AND expires_at > $3)
		FROM tickets t WHERE t.account_id = $1 AND t.room_id = $2 AND t.held AND t.claim IS NULL AND t.expires_at > $3
		ORDER BY t.expires_at DESC LIMIT 1`,
		bearer.account, request.Room, now.UnixMicro()).Scan(&bearer.host, &bearer.passesLock, &holdsSeat)
	if err == nil && holdsSeat {
		found, err = scanRoom(tx.QueryRow(ctx, selectRoom+`WHERE r.id = $1 AND (r.state <> 'gone' OR r.match_details = '') AND s.seen_at >= $2`,
			request.Room, d.freshSince(now)))
	}
	if errors.Is(err, sql.ErrNoRows) {
		return found, false, nil
	}
	fits := d.sharesRoom(request.GameVersion, found.GameVersion) && cmp.Or(request.Level, found.Name) == found.Name
	return found, holdsSeat && fits, err
}

// FreeSeats gives up the seats that a room holds for accounts that have not taken them.
func FreeSeats(ctx context.Context, tx *database.Tx, room string, accounts ...int64) error {
	for _, id := range accounts {
		// The rows stay, since they keep a room that has just started from being removed.
		_, err := tx.Exec(ctx, `UPDATE tickets SET claim = '', holds_seat = FALSE WHERE account_id = $1 AND room_id = $2 AND claim IS NULL`, id, room)
		if err != nil {
			return err
		}
	}
	return nil
}

// Whereabouts is the room that an account plays in.
type Whereabouts struct {
	service.Room
	Locked bool
}

// RoomOf returns the room that an account plays in, if any.
func RoomOf(ctx context.Context, q database.Querier, id int64) (at Whereabouts, playing bool, err error) {
	found, err := scanRoom(q.QueryRow(ctx, selectRoom+`WHERE r.id = (SELECT room_id FROM leases WHERE account_id = $1)`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return at, false, nil
	}
	return Whereabouts{found.Room, found.locked}, err == nil, err
}
