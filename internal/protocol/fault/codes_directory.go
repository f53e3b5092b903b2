package fault

import "net/http"

// Codes of the directory of servers and rooms.
var (
	// WrongKey: a service or a dedicated host gave the wrong key. Use the authserver's key for that role.
	WrongKey = Kind{"wrong_key", http.StatusForbidden}
	// ServerNotFound: no running game server has that id. Join again to get another.
	ServerNotFound = Kind{"server_not_found", http.StatusNotFound}
	// ServerReplaced: a newer game server took this one's id. Give each server its own.
	ServerReplaced = Kind{"server_replaced", http.StatusConflict}
	// SaveBusy: the server that last ran this account, or this keyed room, has not yet stored its save. Join again shortly.
	SaveBusy = Kind{"save_busy", http.StatusServiceUnavailable}
	// VersionMismatch: the room runs another version of the game. Use the same version as its players.
	VersionMismatch = Kind{"version_mismatch", http.StatusConflict}
)
