package directory

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// groupSeparator follows the id of a group's first private room in the ids of
// all the rooms that its players reach from there.
const groupSeparator = "-"

// groupRoom returns the room of a level that belongs with the private room that the party is in,
// and makes one if none is open. For a party in a public room it is anyRoom, and a key stays the same.
func (d *Directory) groupRoom(ctx context.Context, tx *database.Tx, level string, who party, now time.Time) (found room, made bool, err error) {
	from, err := scanRoom(tx.QueryRow(ctx, selectRoom+`WHERE r.id = (SELECT room_id FROM leases WHERE account_id = $1)`, who.leader()))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return found, false, fault.Unavailable.New("the directory does not list the player's room just now; try again").After(time.Second)
	case err != nil:
		return found, false, err
	case from.Key != "" && level != service.RelayLevel:
		return d.keyedRoom(ctx, tx, level, from.Key, who, now)
	case !from.Private:
		return d.anyRoom(ctx, tx, level, who, now)
	}
	if err := lockName(ctx, tx, "rooms "+level); err != nil {
		return found, false, err
	}
	group, _, _ := strings.Cut(strings.TrimPrefix(from.ID, service.KeyedRoomPrefix), groupSeparator)
	id, err := database.Column[string](tx.QueryRow(ctx, `
		SELECT r.id FROM rooms r JOIN servers s ON s.id = r.server_id
		WHERE r.name = $1 AND r.id LIKE $2 AND r.state <> 'gone' AND s.seen_at >= $3 AND NOT s.draining
		ORDER BY r.created_at LIMIT 1`, level, group+"%", d.freshSince(now)))
	if errors.Is(err, sql.ErrNoRows) {
		found, err = d.makeRoom(ctx, tx, service.Room{
			ID: group + groupSeparator + newID(), Level: level, Name: level, Trusted: from.Trusted,
			RoomOptions: service.RoomOptions{Private: true, Settings: from.Settings},
		}, who, now)
		return found, true, err
	}
	if err == nil {
		found, err = d.namedRoom(ctx, tx, service.JoinRequest{Room: id}, who, now)
	}
	return found, false, err
}
