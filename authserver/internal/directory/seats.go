package directory

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
)

// party is those who want seats in one room.
type party struct {
	// accounts is empty for a dedicated host.
	accounts []int64
	version  string
	// byClient is set if a client asked, which may then make only a few empty rooms.
	byClient   bool
	passesLock bool
}

// leader makes a new room and hosts it if it is a relay room, and is zero for a dedicated host.
func (p party) leader() int64 {
	if len(p.accounts) == 0 {
		return 0
	}
	return p.accounts[0]
}

func (p party) size() int { return len(p.accounts) }

// takenSeats counts, for the room r at the time $1, its players and those on
// their way, but not the account $2, whose seat would be its own again.
const takenSeats = `(
	(SELECT count(*) FROM leases WHERE room_id = r.id AND account_id <> $2) +
	(SELECT count(*) FROM tickets t WHERE t.room_id = r.id AND holds_seat AND expires_at > $1 AND t.account_id <> $2
		AND NOT EXISTS (SELECT 1 FROM leases l WHERE l.account_id = t.account_id AND l.room_id = r.id)))`

// occupied is true of the room r if a player is in it.
const occupied = `(r.players > 0 OR EXISTS (SELECT 1 FROM leases WHERE room_id = r.id))`

// strangersIn counts those who are in a room or on their way to it, and are not of the party.
func strangersIn(ctx context.Context, tx *database.Tx, room string, who party, now time.Time) (int, error) {
	seated, err := database.All(ctx, tx, database.Column[int64], `SELECT account_id FROM leases WHERE room_id = $1
		UNION SELECT account_id FROM tickets WHERE room_id = $1 AND holds_seat AND expires_at > $2`, room, now.UnixMicro())
	return len(slices.DeleteFunc(seated, func(id int64) bool { return slices.Contains(who.accounts, id) })), err
}

// checkLock lets only those into a locked room who are in it already, or whom the matchmaker sends.
func checkLock(ctx context.Context, tx *database.Tx, wanted room, who party) error {
	if !wanted.locked || who.passesLock {
		return nil
	}
	for _, id := range who.accounts {
		own, err := seatOf(ctx, tx, id)
		if err != nil {
			return err
		}
		if own.room != wanted.ID {
			return fault.RoomLocked.New("the room takes no new players; choose another")
		}
	}
	return nil
}

func checkFit(wanted room, strangers int, who party) error {
	switch {
	case strangers+who.size() <= wanted.Capacity:
		return nil
	case strangers < wanted.Capacity:
		return fault.RoomFull.New("%d players do not fit the room, in which %d of %d seats are taken; choose another", who.size(), strangers, wanted.Capacity)
	}
	return fault.RoomFull.New("all %d seats of the room are taken; choose another", wanted.Capacity)
}
