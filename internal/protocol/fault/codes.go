package fault

import "net/http"

// Codes that more than one service uses.
var (
	// Internal: the server failed. Its log has the cause.
	Internal = Kind{"internal", http.StatusInternalServerError}
	// Unavailable: a service or the database is down. Try again shortly.
	Unavailable = Kind{"unavailable", http.StatusServiceUnavailable}
	// BadRequest: a request is malformed, or a field breaks the rule that the message names.
	BadRequest = Kind{"bad_request", http.StatusBadRequest}
	// BadFrame: a frame is truncated, malformed or out of order. Compare it with the protocol.
	BadFrame = Kind{"bad_frame", http.StatusBadRequest}
	// TooLarge: something is over the size limit that the message names.
	TooLarge = Kind{"too_large", http.StatusRequestEntityTooLarge}
	// RateLimited: too many requests or bytes. Wait for retry_after seconds.
	RateLimited = Kind{"rate_limited", http.StatusTooManyRequests}
	// UnsupportedProtocol: the add-on and the server speak different protocol versions. Upgrade the older one.
	UnsupportedProtocol = Kind{"unsupported_protocol", http.StatusUpgradeRequired}
	// VersionTooOld: the game is older than the server's minimum version. Update the game.
	VersionTooOld = Kind{"version_too_old", http.StatusUpgradeRequired}
	// NotLoggedIn: the access token is missing, expired or revoked. Log in again.
	NotLoggedIn = Kind{"not_logged_in", http.StatusUnauthorized}
	// WrongLogin: no account has that name and password.
	WrongLogin = Kind{"wrong_login", http.StatusUnauthorized}
	// NameTaken: another account has that name, in some case or spelling. Choose another.
	NameTaken = Kind{"name_taken", http.StatusConflict}
	// Banned: an operator banned the account. The message has the reason and the end.
	Banned = Kind{"banned", http.StatusForbidden}
	// AccountDeleted: the account was deleted during play.
	AccountDeleted = Kind{"account_deleted", http.StatusForbidden}
	// LoggedOut: the player logged out everywhere, or the password changed. Log in again.
	LoggedOut = Kind{"logged_out", http.StatusUnauthorized}
	// LoggedInElsewhere: the same account joined from another window or machine.
	LoggedInElsewhere = Kind{"logged_in_elsewhere", http.StatusConflict}
	// Kicked: an operator, a host or the game's rules removed the player. The message says why.
	Kicked = Kind{"kicked", http.StatusForbidden}
	// Maintenance: the servers are closed for maintenance. The message says why.
	Maintenance = Kind{"maintenance", http.StatusServiceUnavailable}
	// ShuttingDown: the server is stopping. Join again to get another.
	ShuttingDown = Kind{"shutting_down", http.StatusServiceUnavailable}
	// BadTicket: the ticket is expired, used, forged or for another server. Join again.
	BadTicket = Kind{"bad_ticket", http.StatusUnauthorized}
	// UnknownLevel: no server has that level. Export it into the folder given to --levels.
	UnknownLevel = Kind{"unknown_level", http.StatusNotFound}
	// RoomNotFound: no open room has that code or id.
	RoomNotFound = Kind{"room_not_found", http.StatusNotFound}
	// RoomFull: the room has no free seat.
	RoomFull = Kind{"room_full", http.StatusConflict}
	// RoomLocked: the room takes no new players.
	RoomLocked = Kind{"room_locked", http.StatusConflict}
	// RoomClosed: the room has ended.
	RoomClosed = Kind{"room_closed", http.StatusGone}
	// LeaseLost: another server took over a save of this room. Join again to go on from the last save.
	LeaseLost = Kind{"lease_lost", http.StatusConflict}
)
