package service

import (
	"encoding/json"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The calls by which a gateway gets players into rooms.
var (
	Join       = Call[JoinRequest, Ticket]{"join", Gateway}
	ListRooms  = Call[ListRoomsRequest, RoomList]{"rooms", Gateway}
	Host       = Call[HostRequest, Ticket]{"host", Gateway}
	FindServer = Call[FindServerRequest, ServerAddress]{"find_server", Gateway}
)

// RelayLevel is the built-in level whose rooms have a host.
const RelayLevel = "relay"

const (
	// MaxRoomKey is the longest key of a room, in characters.
	MaxRoomKey = 64
	// KeyedRoomPrefix starts the id of every keyed room, and of no other. By it a game server
	// notices that an authserver of 0.1.0 has left the key out.
	KeyedRoomPrefix = "0"
)

// RoomSaves starts the keys of the records that are keyed rooms' saves.
const RoomSaves = ReservedRecords + "rooms/"

// RoomSaveKey names the record that is a keyed room's save.
func RoomSaveKey(level, key string) string { return RoomSaves + level + "/" + key }

// RoomOptions shape a new room.
type RoomOptions struct {
	// Private keeps the room out of lists and of joins with no code.
	Private bool `json:"private,omitempty"`
	// Capacity is at most the level's own, which zero stands for.
	Capacity int `json:"capacity,omitempty" validate:"min=0"`
	// Settings is a JSON object, shown in the list of rooms.
	Settings json.RawMessage `json:"settings,omitempty"`
}

// JoinRequest asks for a seat. Create or any of RoomOptions makes a room; Code
// or Room only enters one; Key does either; with none of them, any open room of the level will do.
type JoinRequest struct {
	// Token is the player's access token.
	Token string `json:"token"`
	// Level may be empty, for the saved level or the level of the room named.
	Level       string `json:"level,omitempty" validate:"max=128"`
	GameVersion string `json:"game_version,omitempty" validate:"max=64"`
	Create      bool   `json:"create,omitempty"`
	RoomOptions
	Code string `json:"code,omitempty" validate:"max=32"`
	Room string `json:"room,omitempty" validate:"max=64"`
	// Character is the id of the character to join as, or zero for the chosen one.
	Character int64 `json:"character,omitempty"`
	// Key names the one room of Level that has it.
	Key string `json:"key,omitempty"`
	// Client is random, and the same in every join of one running game.
	Client string `json:"client,omitempty" validate:"max=64"`
	// Rejoin marks a join that the player did not ask for. It fails with
	// fault.LoggedInElsewhere rather than end the play of another Client.
	Rejoin bool `json:"rejoin,omitempty"`
}

// HostRequest opens a room for a dedicated host.
type HostRequest struct {
	Key string `json:"key" validate:"max=1024"`
	// Name is what players give to join, in place of a level.
	Name        string `json:"name" validate:"required,max=128"`
	GameVersion string `json:"game_version,omitempty" validate:"max=64"`
	RoomOptions
}

// Ticket admits its bearer to one room, once.
type Ticket struct {
	// URL is absolute, or a path on the gateway's address.
	URL    string `json:"url"`
	Ticket string `json:"ticket"`
	Server string `json:"server"`
	Room   string `json:"room"`
	// Level is the name under which the room is joined.
	Level string `json:"level"`
	Code  string `json:"code"`
	Key   string `json:"key,omitempty"`
}

// CheckKey fails if the key that was asked for was passed over, as an authserver of 0.1.0 does.
func (t Ticket) CheckKey(key string) error {
	if t.Key != key {
		return ErrNoKeyedRooms
	}
	return nil
}

// ErrNoKeyedRooms is met during an upgrade from 0.1.0.
var ErrNoKeyedRooms = fault.Unavailable.New("an authserver is too old for keyed rooms; try again shortly").After(time.Second)

// HeldRoom is where seats are held for a group. A member takes theirs with a join that names Room.
type HeldRoom struct {
	Room  string `json:"room"`
	Level string `json:"level"`
	Code  string `json:"code,omitempty"`
	Key   string `json:"key,omitempty"`
}

// ListRoomsRequest asks for the public rooms that have a free seat.
type ListRoomsRequest struct {
	Token string `json:"token"`
	// Level may be empty, for every level.
	Level       string `json:"level,omitempty" validate:"max=128"`
	GameVersion string `json:"game_version,omitempty" validate:"max=64"`
}

// RoomList holds the fullest rooms first.
type RoomList struct {
	Rooms []ListedRoom `json:"rooms"`
}

// ListedRoom is what any player may know of a public room.
type ListedRoom struct {
	Room     string          `json:"room"`
	Level    string          `json:"level"`
	Players  int             `json:"players"`
	Capacity int             `json:"capacity"`
	Settings json.RawMessage `json:"settings"`
}

// FindServerRequest names a game server by its id in the directory.
type FindServerRequest struct {
	Server string `json:"server"`
}

// ServerAddress is where a gateway reaches a game server.
type ServerAddress struct {
	// Address is a URL such as http://10.0.0.7:1909.
	Address string `json:"address"`
}
