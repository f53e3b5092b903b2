package fault

import "net/http"

// Codes of the gateway.
var (
	// UnknownOperation: the gateway has no operation of that name. Check its spelling, or upgrade the server.
	UnknownOperation = Kind{"unknown_operation", http.StatusNotFound}
	// NotFound: there is nothing at that path. A game's URL ends with the port.
	NotFound = Kind{"not_found", http.StatusNotFound}
	// WrongMethod: the route takes another HTTP method, which the message names.
	WrongMethod = Kind{"wrong_method", http.StatusMethodNotAllowed}
	// OriginRefused: the web page is not among --allowed-origins. Add it there.
	OriginRefused = Kind{"origin_refused", http.StatusForbidden}
	// Idle: a gateway socket went unused, and was closed. Open another when needed.
	Idle = Kind{"idle", http.StatusRequestTimeout}
)
