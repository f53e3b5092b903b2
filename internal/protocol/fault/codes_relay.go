package fault

import "net/http"

// Codes that a relay room gives.
var (
	// HostLeft: the host of the relay room left, so the room has ended.
	HostLeft = Kind{"host_left", http.StatusGone}
	// NotHost: only the room's host may do that, and only a dedicated host may use saves.
	NotHost = Kind{"not_host", http.StatusForbidden}
	// UnknownPeer: no player in the room has that peer id, or their save has been let go.
	UnknownPeer = Kind{"unknown_peer", http.StatusNotFound}
)
