package fault

import "net/http"

// Codes of the play socket.
var (
	// Left: the player asked to leave. Nothing is wrong.
	Left = Kind{"left", http.StatusOK}
	// ResumeFailed: the server no longer holds the session, because the grace ran out or it restarted. Join again.
	ResumeFailed = Kind{"resume_failed", http.StatusGone}
	// Replaced: a newer socket resumed this session. Use that one.
	Replaced = Kind{"replaced", http.StatusConflict}
	// TicketTimeout: the socket sent no ticket in time. Send it as soon as the socket opens.
	TicketTimeout = Kind{"ticket_timeout", http.StatusRequestTimeout}
	// TooSlow: the client does not read or acknowledge what it is sent. Check its link, or send it less.
	TooSlow = Kind{"too_slow", http.StatusRequestTimeout}
)
