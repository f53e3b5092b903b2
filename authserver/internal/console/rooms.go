package console

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/authserver/internal/watches"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/maintenance"
)

const (
	maxListedRooms = 200
	// maxGraphs keeps an open overview from making every server of a large fleet report.
	maxGraphs = 6
)

type serverRow struct {
	ID        string        `json:"id"`
	Address   string        `json:"address"`
	StartedAt time.Time     `json:"started_at"`
	Silent    bool          `json:"silent"`
	Draining  bool          `json:"draining"`
	Rooms     int           `json:"rooms"`
	Players   int           `json:"players"`
	View      *watches.View `json:"view,omitempty"`
}

type roomRow struct {
	service.Room
	Server  string `json:"server"`
	Players int    `json:"players"`
	Locked  bool   `json:"locked"`
}

func rowOf(room directory.RoomSummary) roomRow {
	return roomRow{Room: room.Room, Server: room.Server, Players: room.Players, Locked: room.Locked}
}

type maintenanceRow struct {
	Message  string    `json:"message"`
	ClosesAt time.Time `json:"closes_at,omitzero"`
}

type overview struct {
	Servers     []serverRow     `json:"servers,omitempty"`
	Rooms       []roomRow       `json:"rooms,omitempty"`
	Maintenance *maintenanceRow `json:"maintenance"`
}

// place is a room, a server with no room, or else the whole fleet.
type place struct {
	Server string `json:"server"`
	service.Watch
}

func (c *console) overview(ctx context.Context, _ caller, at place) (page overview, err error) {
	servers, err := c.Directory.Servers(ctx)
	if err != nil {
		return page, err
	}
	for _, server := range servers {
		if at.Server != "" && at.Server != server.ID {
			continue
		}
		row := serverRow{
			ID: server.ID, Address: server.Address, StartedAt: server.StartedAt,
			Silent: server.Silent, Draining: server.Draining, Rooms: server.Rooms, Players: server.Players,
		}
		if len(page.Servers) < maxGraphs {
			view, err := watches.Renew(ctx, c.DB, server.ID, service.Watch{}, time.Now())
			if err != nil {
				return page, err
			}
			row.View = &view
		}
		page.Servers = append(page.Servers, row)
	}
	rooms, err := c.Directory.Rooms(ctx, at.Server)
	if err != nil {
		return page, err
	}
	for _, room := range rooms[:min(len(rooms), maxListedRooms)] {
		page.Rooms = append(page.Rooms, rowOf(room))
	}
	state, err := maintenance.Read(ctx, c.DB)
	page.Maintenance = (*maintenanceRow)(state)
	return page, err
}

type roomPage struct {
	Room roomRow `json:"room"`
	watches.View
}

func (c *console) room(ctx context.Context, _ caller, at place) (page roomPage, err error) {
	rooms, err := c.Directory.Rooms(ctx, at.Server)
	if err != nil {
		return page, err
	}
	index := slices.IndexFunc(rooms, func(room directory.RoomSummary) bool { return room.ID == at.Room })
	if index < 0 {
		return page, fault.RoomNotFound.New("this room has ended, or its server does not answer")
	}
	page.Room = rowOf(rooms[index])
	page.View, err = watches.Renew(ctx, c.DB, page.Room.Server, at.Watch, time.Now())
	return page, err
}
