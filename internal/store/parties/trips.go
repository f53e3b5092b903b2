package parties

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// LockWhole holds all members' accounts and then their party. Call it first in its transaction.
func LockWhole(ctx context.Context, tx *database.Tx, me int64) (Party, error) {
	seen, err := Of(ctx, tx, me)
	if err == nil {
		err = account.Lock(ctx, tx, append(seen.Members, me)...)
	}
	if err != nil {
		return seen, err
	}
	party, err := Lock(ctx, tx, me)
	if err == nil && slices.ContainsFunc(party.Members, func(member int64) bool { return !seen.Has(member) }) {
		err = database.ErrRace
	}
	return party, err
}

// Travel has the leader take the party to the room in which seat holds their seats.
// A repeat of the last attempt gives the same room, and tells nobody again.
func Travel(ctx context.Context, tx *database.Tx, me int64, attempt string, seat func(Party) (service.HeldRoom, error)) (room service.HeldRoom, err error) {
	party, err := LockWhole(ctx, tx, me)
	if err == nil {
		err = party.CheckLeader(me)
	}
	if err != nil {
		return room, err
	}
	var last, trip string
	if err := tx.QueryRow(ctx, `SELECT trip_id, trip FROM parties WHERE id = $1`, party.ID).Scan(&last, &trip); err != nil {
		return room, err
	}
	if last == attempt {
		err = json.Unmarshal([]byte(trip), &room)
		return room, err
	}
	if room, err = seat(party); err != nil {
		return room, err
	}
	text, err := json.Marshal(room)
	if err == nil {
		_, err = tx.Exec(ctx, `UPDATE parties SET trip_id = $2, trip = $3 WHERE id = $1`, party.ID, attempt, string(text))
	}
	others := slices.DeleteFunc(slices.Clone(party.Members), func(member int64) bool { return member == me })
	pushes.Send(tx, pushes.Push{To: others, Kind: service.PushPartyRoom, Body: room})
	pushes.Send(tx, pushes.Push{To: party.Members, Kind: service.PushParty})
	return room, err
}
