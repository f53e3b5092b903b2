package directory

import (
	"context"
	"database/sql"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

func checkKey(level, key string) error {
	switch {
	case key == "":
		return nil
	case utf8.RuneCountInString(key) > service.MaxRoomKey:
		return fault.BadRequest.New("the room's key is over the limit of %d characters; shorten it", service.MaxRoomKey)
	case level == "":
		return fault.BadRequest.New("a key needs a level; name the level too")
	case level == service.RelayLevel:
		return fault.BadRequest.New("a relay room has no rules and no save, so it takes no key; use its code")
	case service.CheckKeyText(key) != nil: // It becomes part of a record's key.
		return fault.BadRequest.New("the room's key holds a control character, or is not UTF-8; use plain text")
	}
	return nil
}

// keyedRoom returns the one room of a level and key, and makes it if none can be entered.
//
// A server that was cut off may come back with a room that has since been made again elsewhere.
// Only the one that holds the lease on the save can run, so a room that runs is preferred.
func (d *Directory) keyedRoom(ctx context.Context, tx *database.Tx, level, key string, who party, now time.Time) (found room, made bool, err error) {
	if err := lockName(ctx, tx, "key "+level+"/"+key); err != nil {
		return found, false, err
	}
	// A room that has closed keeps its id while a ticket may still start it, so that all arrive in one.
	found, err = scanRoom(tx.QueryRow(ctx, selectRoom+`WHERE r.name = $1 AND r.room_key = $2 AND r.room_key <> '' AND s.seen_at >= $3
		AND (r.state = 'open' OR NOT s.draining AND NOT s.at_limit
			AND EXISTS (SELECT 1 FROM server_levels WHERE level = r.level AND server_id = s.id AND NOT at_limit))
		ORDER BY r.state = 'open' DESC, r.created_at DESC LIMIT 1`, level, key, d.freshSince(now)))
	if errors.Is(err, sql.ErrNoRows) {
		found, err = d.makeRoom(ctx, tx, service.Room{
			ID: service.KeyedRoomPrefix + newID(), Level: level, Name: level, Key: key, RoomOptions: service.RoomOptions{Private: true},
		}, who, now)
		return found, true, err
	}
	if err == nil {
		err = checkLock(ctx, tx, found, who)
	}
	if err != nil {
		return found, false, err
	}
	strangers, err := strangersIn(ctx, tx, found.ID, who, now)
	switch {
	case err != nil:
		return found, false, err
	case strangers > 0 && !d.sharesRoom(who.version, found.GameVersion):
		return found, false, versionMismatch(found, who)
	case strangers+who.size() > found.Capacity:
		return found, false, checkFit(found, strangers, who)
	case found.state == roomGone:
		return found, false, reopen(ctx, tx, found, who)
	case strangers == 0 && who.version != found.GameVersion:
		// There is no other room to send them to, and nobody here whom they could differ from.
		_, err = tx.Exec(ctx, `UPDATE rooms SET game_version = $2 WHERE id = $1`, found.ID, who.version)
	}
	return found, false, err
}

// reopen counts a closed room as one that the party made.
func reopen(ctx context.Context, tx *database.Tx, closed room, who party) error {
	if err := checkEmptyRooms(ctx, tx, who); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE rooms SET state = 'new', host_account = $2, game_version = $3 WHERE id = $1 AND state = 'gone'`,
		closed.ID, who.leader(), who.version)
	return err
}
