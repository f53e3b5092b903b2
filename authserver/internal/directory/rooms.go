package directory

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
)

// room is a row of rooms, with what its server adds.
type room struct {
	service.Room
	server, publicURL string
	state             string
	locked            bool
	players           int
}

const selectRoom = `
	SELECT r.id, r.level, r.name, coalesce(r.code, ''), r.game_version, r.private, r.capacity, r.settings,
		r.room_key, r.trusted, r.match_details, r.state, r.locked, r.players, s.id, s.public_url
	FROM rooms r JOIN servers s ON s.id = r.server_id `

func scanRoom(row database.Row) (room, error) {
	var r room
	var settings, match string
	err := row.Scan(&r.ID, &r.Level, &r.Name, &r.Code, &r.GameVersion, &r.Private, &r.Capacity, &settings,
		&r.Key, &r.Trusted, &match, &r.state, &r.locked, &r.players, &r.server, &r.publicURL)
	if settings != "" {
		r.Settings = json.RawMessage(settings)
	}
	if match != "" {
		r.Match = json.RawMessage(match)
	}
	r.Dedicated = r.Name != r.Level
	return r, err
}

// hasHost reports whether the room lives and dies with its peer 1.
func (r room) hasHost() bool { return r.Level == service.RelayLevel }

// ListRooms returns the public rooms that a player could enter now.
func (d *Directory) ListRooms(ctx context.Context, request service.ListRoomsRequest) (service.RoomList, error) {
	now := d.config.Now()
	list := service.RoomList{Rooms: []service.ListedRoom{}}
	if err := cmp.Or(checkText("the level's name", request.Level), d.checkVersion(request.GameVersion)); err != nil {
		return list, err
	}
	if _, err := account.Authenticate(ctx, d.db, request.Token, now); err != nil {
		return list, err
	}
	rooms, err := database.All(ctx, d.db, scanRoom, selectRoom+`
		WHERE (r.name = $1 OR $1 = '') AND (r.game_version = $2 OR $3) AND r.state = 'open'
			AND NOT r.private AND NOT r.locked AND r.players < r.capacity AND s.seen_at >= $4 AND NOT s.draining
		ORDER BY r.players DESC, r.created_at, r.id LIMIT $5`,
		request.Level, request.GameVersion, d.config.MixGameVersions, d.freshSince(now), d.config.MaxListedRooms)
	for _, r := range rooms {
		list.Rooms = append(list.Rooms, service.ListedRoom{
			Room: r.ID, Level: r.Name, Players: r.players, Capacity: r.Capacity,
			Settings: json.RawMessage(cmp.Or(string(r.Settings), "{}")),
		})
	}
	return list, err
}
