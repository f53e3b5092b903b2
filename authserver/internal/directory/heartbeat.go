package directory

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

const heartbeatsPerLease = 5

// The states of a room.
const (
	roomNew  = "new"
	roomOpen = "open"
	roomGone = "gone"
)

// serverRow is what the last heartbeat under an id left.
type serverRow struct {
	incarnation, levelsHash                  string
	startedAt, sequence, seenAt, steadySince int64
}

// Heartbeat renews a server's leases and records its levels and rooms. It goes ahead of
// other writes, since joins that it waited behind would make their own server look silent.
func (d *Directory) Heartbeat(ctx context.Context, beat service.HeartbeatRequest) (service.HeartbeatReply, error) {
	reply := service.HeartbeatReply{Interval: d.config.LeaseTimeout / heartbeatsPerLease}
	err := d.db.Urgent().Tx(ctx, func(tx *database.Tx) error {
		now := d.config.Now()
		last, err := d.claimID(ctx, tx, beat, now)
		reply.SteadySince = last.steadySince
		if err != nil || beat.Sequence <= last.sequence {
			return err
		}
		if last.seenAt < d.freshSince(now) {
			reply.SteadySince = now.UnixMicro()
		}
		levelsHash := digest(beat.Levels)
		_, err = tx.Exec(ctx, `
			INSERT INTO servers (id, incarnation, started_at, sequence, address, public_url, levels_hash, draining, at_limit, seen_at, steady_since)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
			ON CONFLICT (id) DO UPDATE SET sequence = $4, levels_hash = $7, draining = $8, at_limit = $9, seen_at = $10, steady_since = $11`,
			beat.Server, beat.Incarnation, beat.Started, beat.Sequence, beat.Address, beat.PublicURL, levelsHash,
			beat.Draining, beat.Full, now.UnixMicro(), reply.SteadySince)
		if err == nil && levelsHash != last.levelsHash {
			err = recordLevels(ctx, tx, beat)
		}
		if err != nil {
			return err
		}
		return recordRooms(ctx, tx, beat, now)
	})
	if err != nil {
		return reply, err
	}
	return reply, d.sweep(ctx, d.config.Now())
}

// claimID returns the process's own row, or a zero one if it has none yet. An
// earlier process with the same id loses its rooms and leases at once.
func (d *Directory) claimID(ctx context.Context, tx *database.Tx, beat service.HeartbeatRequest, now time.Time) (serverRow, error) {
	var last serverRow
	if err := lockName(ctx, tx, "server "+beat.Server); err != nil {
		return last, err
	}
	err := tx.QueryRow(ctx, `SELECT incarnation, levels_hash, started_at, sequence, seen_at, steady_since FROM servers WHERE id = $1`,
		beat.Server).Scan(&last.incarnation, &last.levelsHash, &last.startedAt, &last.sequence, &last.seenAt, &last.steadySince)
	// A heartbeat from the future is from before the clock was set back.
	isLive := last.seenAt >= d.freshSince(now) && last.seenAt <= now.Add(d.config.LeaseTimeout).UnixMicro()
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return last, nil
	case err != nil, last.incarnation == beat.Incarnation:
		return last, err
	case last.startedAt > beat.Started && isLive:
		return last, fault.ServerReplaced.New("a newer game server runs with the id %q; give each server its own", beat.Server)
	}
	return serverRow{}, removeServer(ctx, tx, last.incarnation)
}

func removeServer(ctx context.Context, tx *database.Tx, incarnation string) error {
	if err := saves.ReleaseAll(ctx, tx, incarnation); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM servers WHERE incarnation = $1`, incarnation)
	return err
}

func recordLevels(ctx context.Context, tx *database.Tx, beat service.HeartbeatRequest) error {
	if _, err := tx.Exec(ctx, `DELETE FROM server_levels WHERE server_id = $1`, beat.Server); err != nil {
		return err
	}
	for _, level := range beat.Levels {
		_, err := tx.Exec(ctx, `INSERT INTO server_levels (level, server_id, capacity, at_limit, dimensions, match_rules)
			VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`,
			level.Name, beat.Server, level.Capacity, level.Full, level.Dimensions, encodeMatchRules(level.Match))
		if err != nil {
			return err
		}
	}
	return nil
}

// roomReport is the part of a room's row that heartbeats keep.
type roomReport struct {
	service.RoomStatus
	state string
}

// removeUnusedRooms keeps a room that is not running for as long as a ticket may yet start it.
func removeUnusedRooms(ctx context.Context, tx *database.Tx, server string, now time.Time) error {
	const unused = `state <> 'open' AND NOT EXISTS (SELECT 1 FROM tickets WHERE room_id = rooms.id AND expires_at > $2)`
	rooms, err := database.All(ctx, tx, database.Column[string], `SELECT id FROM rooms WHERE server_id = $1 AND `+unused+tx.ForUpdate(), server, now.UnixMicro())
	if err != nil {
		return err
	}
	// A statement that waited for a join's lock does not see that join's ticket, so a second one looks again.
	for _, id := range rooms {
		if _, err := tx.Exec(ctx, `DELETE FROM rooms WHERE id = $1 AND `+unused, id, now.UnixMicro()); err != nil {
			return err
		}
	}
	return nil
}

// recordRooms writes only the rooms that changed.
func recordRooms(ctx context.Context, tx *database.Tx, beat service.HeartbeatRequest, now time.Time) error {
	// A room goes one heartbeat after it was marked, so a join that chose it meanwhile has its ticket.
	if err := removeUnusedRooms(ctx, tx, beat.Server, now); err != nil {
		return err
	}
	known, err := database.All(ctx, tx, func(row database.Row) (room roomReport, err error) {
		err = row.Scan(&room.ID, &room.Players, &room.Locked, &room.FindsReplacements, &room.state)
		return room, err
	}, `SELECT id, players, locked, finds_replacements, state FROM rooms WHERE server_id = $1`, beat.Server)
	if err != nil {
		return err
	}
	running := make(map[string]roomReport, len(beat.Rooms))
	for _, room := range beat.Rooms {
		running[room.ID] = roomReport{room, roomOpen}
	}
	for _, was := range known {
		is, listed := running[was.ID]
		if !listed {
			is = roomReport{service.RoomStatus{ID: was.ID}, roomGone}
		}
		if is == was || (!listed && was.state == roomNew) {
			continue
		}
		_, err := tx.Exec(ctx, `UPDATE rooms SET players = $2, locked = $3, finds_replacements = $4, state = $5 WHERE id = $1`,
			is.ID, is.Players, is.Locked, is.FindsReplacements, is.state)
		if err != nil {
			return err
		}
	}
	return nil
}

// Retire frees the leases and rooms of a server that has stopped. Its row stays
// until it is swept, so that a late heartbeat cannot bring it back.
func (d *Directory) Retire(ctx context.Context, process service.Process) (service.Empty, error) {
	return service.Empty{}, d.db.Urgent().Tx(ctx, func(tx *database.Tx) error {
		if err := lockName(ctx, tx, "server "+process.Server); err != nil {
			return err
		}
		if err := saves.ReleaseAll(ctx, tx, process.Incarnation); err != nil {
			return err
		}
		current, err := tx.Exec(ctx, `UPDATE servers SET sequence = $2, seen_at = 0 WHERE incarnation = $1`, process.Incarnation, int64(math.MaxInt64))
		if err == nil && current > 0 {
			_, err = tx.Exec(ctx, `DELETE FROM rooms WHERE server_id = $1`, process.Server)
		}
		return err
	})
}

// FindServer tells a gateway where to forward a play socket. A server that has
// missed heartbeats is still given, since its players may be resuming.
func (d *Directory) FindServer(ctx context.Context, request service.FindServerRequest) (service.ServerAddress, error) {
	var found service.ServerAddress
	if err := checkText("the server's id", request.Server); err != nil {
		return found, err
	}
	err := d.db.QueryRow(ctx, `SELECT address FROM servers WHERE id = $1 AND seen_at > 0`, request.Server).Scan(&found.Address)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.ServerNotFound.New("no game server has the id %q; join again to get another", request.Server)
	}
	return found, err
}

// lockName makes transactions that give the same name take turns. On SQLite all do.
func lockName(ctx context.Context, tx *database.Tx, name string) error {
	if tx.ForUpdate() == "" {
		return nil
	}
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtextextended($1, 0))`, name)
	return err
}
