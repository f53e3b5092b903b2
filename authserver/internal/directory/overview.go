package directory

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// ServerSummary is a game server as an operator sees it.
type ServerSummary struct {
	ID, Address       string
	StartedAt, SeenAt time.Time
	// Silent is set while its heartbeats are overdue.
	Silent, Draining bool
	Rooms, Players   int
}

// Servers lists the game servers that have not retired, by id.
func (d *Directory) Servers(ctx context.Context) ([]ServerSummary, error) {
	freshSince := d.freshSince(d.config.Now())
	return database.All(ctx, d.db, func(row database.Row) (server ServerSummary, err error) {
		var startedAt, seenAt int64
		err = row.Scan(&server.ID, &server.Address, &startedAt, &seenAt, &server.Draining, &server.Rooms, &server.Players)
		server.StartedAt, server.SeenAt, server.Silent = time.UnixMicro(startedAt), time.UnixMicro(seenAt), seenAt < freshSince
		return server, err
	}, `SELECT s.id, s.address, s.started_at, s.seen_at, s.draining, count(r.id), CAST(coalesce(sum(r.players), 0) AS BIGINT)
		FROM servers s LEFT JOIN rooms r ON r.server_id = s.id AND r.state = 'open'
		WHERE s.seen_at > 0 GROUP BY s.id ORDER BY s.id`)
}

// FlatLevels returns the names of the levels that game servers have in 2D.
func (d *Directory) FlatLevels(ctx context.Context) ([]string, error) {
	return database.All(ctx, d.db, func(row database.Row) (name string, err error) {
		err = row.Scan(&name)
		return name, err
	}, `SELECT DISTINCT level FROM server_levels WHERE dimensions = 2`)
}

// RoomSummary is a running room as an operator sees it.
type RoomSummary struct {
	service.Room
	Server  string
	Players int
	Locked  bool
}

// Rooms lists the running rooms of a server, or of all if server is empty,
// private ones too, the fullest first.
func (d *Directory) Rooms(ctx context.Context, server string) ([]RoomSummary, error) {
	if err := checkText("the server's id", server); err != nil {
		return nil, err
	}
	return database.All(ctx, d.db, func(row database.Row) (RoomSummary, error) {
		r, err := scanRoom(row)
		return RoomSummary{Room: r.Room, Server: r.server, Players: r.players, Locked: r.locked}, err
	}, selectRoom+`WHERE r.state = 'open' AND (s.id = $1 OR $1 = '') ORDER BY r.players DESC, r.id`, server)
}

// Presence is where an account is in play.
type Presence struct {
	Account      int64
	Name         string
	Server, Room string
}

const selectPresence = `SELECT a.id, a.name, s.id, l.room_id
	FROM leases l JOIN accounts a ON a.id = l.account_id JOIN servers s ON s.incarnation = l.holder `

// Players lists those who are in a room, by name.
func (d *Directory) Players(ctx context.Context, room string) ([]Presence, error) {
	if err := checkText("the room's id", room); err != nil {
		return nil, err
	}
	return database.All(ctx, d.db, scanPresence, selectPresence+`WHERE l.room_id = $1 ORDER BY a.name`, room)
}

// Locate returns where an account is in play, if anywhere.
func (d *Directory) Locate(ctx context.Context, id int64) (at Presence, playing bool, err error) {
	found, err := database.All(ctx, d.db, scanPresence, selectPresence+`WHERE l.account_id = $1`, id)
	if len(found) == 0 {
		return at, false, err
	}
	return found[0], true, err
}

func scanPresence(row database.Row) (at Presence, err error) {
	err = row.Scan(&at.Account, &at.Name, &at.Server, &at.Room)
	return at, err
}
