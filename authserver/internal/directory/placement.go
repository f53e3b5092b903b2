package directory

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/codes"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	// hostPatience is how long strangers are sent to a relay room whose host has not yet arrived.
	hostPatience = 5 * time.Second
	// maxEmptyRooms is how many rooms that one account made may be empty at once.
	maxEmptyRooms = 8
	emptyRoomWait = 10 * time.Second
)

// anyRoom returns the fullest open room of that name with seats for the party, or else a new
// one. Made tells which. It passes over an empty room that a player shaped, which has a code.
func (d *Directory) anyRoom(ctx context.Context, tx *database.Tx, name string, who party, now time.Time) (found room, made bool, err error) {
	if err := lockName(ctx, tx, "rooms "+name); err != nil {
		return found, false, err
	}
	// The inner query is cheap and sorted, so seats are counted only until a room has enough.
	found, err = scanRoom(tx.QueryRow(ctx, selectRoom+`WHERE r.id = (
		SELECT id FROM (
			SELECT r.id, r.capacity, r.players, r.created_at FROM rooms r JOIN servers s ON s.id = r.server_id
			WHERE r.name = $3 AND (r.game_version = $4 OR $5) AND NOT r.private AND NOT r.locked AND r.players + $6 <= r.capacity
				AND (r.code IS NULL OR r.name <> r.level OR `+occupied+`)
				AND (r.host_account <> $2 OR r.level <> 'relay') AND s.seen_at >= $7 AND NOT s.draining AND NOT s.at_limit
				AND (r.state = 'open' OR r.state = 'new' AND r.created_at > CASE WHEN r.level = 'relay' THEN $8 ELSE CAST($9 AS BIGINT) END)
				AND (r.state = 'open' OR NOT EXISTS (SELECT 1 FROM server_levels WHERE level = r.level AND server_id = s.id AND at_limit))
			ORDER BY r.players DESC, r.created_at LIMIT 1000000
		) r WHERE `+takenSeats+` + $6 <= r.capacity ORDER BY r.players DESC, r.created_at LIMIT 1)`,
		now.UnixMicro(), who.leader(), name, who.version, d.config.MixGameVersions, who.size(), d.freshSince(now),
		now.Add(-hostPatience).UnixMicro(), now.Add(-d.config.TicketLife/2).UnixMicro()))
	if !errors.Is(err, sql.ErrNoRows) {
		return found, false, err
	}
	found, err = d.makeRoom(ctx, tx, service.Room{Level: name, Name: name}, who, now)
	return found, true, err
}

// makeRoom records a room on the least loaded server that can run it. A room
// whose players are still on their way weighs as if it were half full.
func (d *Directory) makeRoom(ctx context.Context, tx *database.Tx, spec service.Room, who party, now time.Time) (room, error) {
	made := room{Room: spec, state: roomNew}
	var limit int
	// A server of 0.1.0, which states no dimensions, would drop these without a word.
	needsNewServer := spec.Level != service.RelayLevel && (spec.Key != "" || spec.Match != nil || spec.Trusted && spec.Settings != nil)
	err := tx.QueryRow(ctx, `
		SELECT s.id, s.public_url, l.capacity FROM server_levels l JOIN servers s ON s.id = l.server_id
		WHERE l.level = $1 AND s.seen_at >= $2 AND NOT s.draining AND NOT s.at_limit AND NOT l.at_limit AND (l.dimensions <> 0 OR NOT $3)
		ORDER BY (SELECT coalesce(sum(1 + CASE WHEN state = 'new' THEN capacity / 2 ELSE players END), 0)
			FROM rooms WHERE server_id = s.id AND state <> 'gone'), s.id
		LIMIT 1`, spec.Level, d.freshSince(now), needsNewServer).Scan(&made.server, &made.publicURL, &limit)
	if errors.Is(err, sql.ErrNoRows) {
		return made, d.whyNoServer(ctx, tx, spec.Level, who, now)
	}
	if err != nil {
		return made, err
	}
	made.ID, made.GameVersion, made.Capacity = cmp.Or(spec.ID, newID()), who.version, cmp.Or(spec.Capacity, limit)
	if made.Capacity > limit {
		return made, fault.BadRequest.New("the capacity %d is over the limit of %d for the level %q; ask for less", made.Capacity, limit, spec.Level)
	}
	if who.size() > made.Capacity {
		return made, fault.RoomFull.New("%d players do not fit a room of the level %q, which holds %d", who.size(), spec.Level, made.Capacity)
	}
	if err := checkEmptyRooms(ctx, tx, who); err != nil {
		return made, err
	}
	// The column host_account holds the maker of any room, who in a relay room is also its host.
	for {
		inserted, err := tx.Exec(ctx, `
			INSERT INTO rooms (id, server_id, level, name, host_account, code, game_version, private, capacity, settings, created_at,
				room_key, trusted, match_details)
			VALUES ($1, $2, $3, $4, $5, nullif($6, ''), $7, $8, $9, $10, $11, $12, $13, $14) ON CONFLICT (code) DO NOTHING`,
			made.ID, made.server, made.Level, made.Name, who.leader(), made.Code, made.GameVersion,
			made.Private, made.Capacity, string(made.Settings), now.UnixMicro(), made.Key, made.Trusted, string(made.Match))
		if err != nil || inserted > 0 {
			return made, err
		}
		made.Code = newCode()
	}
}

// checkEmptyRooms keeps one account from using up the servers' rooms.
func checkEmptyRooms(ctx context.Context, tx *database.Tx, who party) error {
	if !who.byClient {
		return nil
	}
	empty, err := database.Column[int](tx.QueryRow(ctx,
		`SELECT count(*) FROM rooms r WHERE host_account = $1 AND state <> 'gone' AND NOT `+occupied, who.leader()))
	if err == nil && empty >= maxEmptyRooms {
		return fault.RateLimited.New("this account has made %d rooms that nobody is in, which is the limit; enter one, or wait until they close",
			maxEmptyRooms).After(emptyRoomWait)
	}
	return err
}

// whyNoServer tells a wrong name, which no retry mends, from a passing lack of servers or seats.
func (d *Directory) whyNoServer(ctx context.Context, tx *database.Tx, level string, who party, now time.Time) error {
	var known, anyServer, hosted, hostedInVersion bool
	const hostedRooms = `SELECT 1 FROM rooms r JOIN servers s ON s.id = r.server_id
		WHERE r.name = $1 AND r.level <> r.name AND r.state <> 'gone' AND s.seen_at >= $2`
	err := tx.QueryRow(ctx, `SELECT
		EXISTS (SELECT 1 FROM server_levels JOIN servers s ON s.id = server_id WHERE level = $1 AND seen_at > 0),
		EXISTS (SELECT 1 FROM servers WHERE seen_at >= $2),
		EXISTS (`+hostedRooms+`), EXISTS (`+hostedRooms+` AND (r.game_version = $3 OR $4))`,
		level, d.freshSince(now), who.version, d.config.MixGameVersions).Scan(&known, &anyServer, &hosted, &hostedInVersion)
	switch {
	case err != nil:
		return err
	case hostedInVersion:
		return fault.RoomFull.New("the dedicated host of %q has no public room with a free seat, and only it can make one; try again later", level)
	case hosted:
		return fault.VersionMismatch.New("the dedicated host of %q does not run version %q of the game; use the host's version", level, who.version)
	case known, !anyServer:
		return fault.Unavailable.New("no game server can take a room of %q just now; try again shortly", level).After(time.Second)
	}
	return fault.UnknownLevel.New("no server has a level or a hosted room named %q; check the name, export the level, "+
		"and start the server in the project's folder or with --levels", level)
}

// namedRoom returns the room with that id or code, if it has a seat for the party.
// A draining server's rooms can be entered this way, so that a match can go on.
func (d *Directory) namedRoom(ctx context.Context, tx *database.Tx, request service.JoinRequest, who party, now time.Time) (room, error) {
	column, value := "r.id", request.Room
	if request.Code != "" {
		column, value = "r.code", codes.Normal(request.Code)
	}
	found, err := scanRoom(tx.QueryRow(ctx, selectRoom+`WHERE `+column+` = $1 AND r.state <> 'gone' AND s.seen_at >= $2`, value, d.freshSince(now)))
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return found, fault.RoomNotFound.New("no open room has the code or id %q; check it, or ask whether the room has closed", value)
	case err != nil:
		return found, err
	case request.Level != "" && request.Level != found.Name:
		return found, fault.RoomNotFound.New("no room of %q has the code or id %q; check it, or leave the level empty", request.Level, value)
	case found.Key != "":
		found, _, err = d.keyedRoom(ctx, tx, found.Level, found.Key, who, now)
		return found, err
	case !d.sharesRoom(who.version, found.GameVersion):
		return found, versionMismatch(found, who)
	}
	if err := checkLock(ctx, tx, found, who); err != nil {
		return found, err
	}
	if err := lockName(ctx, tx, "rooms "+found.Name); err != nil {
		return found, err
	}
	if err := checkMatchSeats(ctx, tx, found, who); err != nil {
		return found, err
	}
	strangers, err := strangersIn(ctx, tx, found.ID, who, now)
	return found, cmp.Or(err, checkFit(found, strangers, who))
}

func versionMismatch(wanted room, who party) error {
	return fault.VersionMismatch.New("the room runs version %q of the game, and this is %q; use the same version", wanted.GameVersion, who.version)
}
