package fault

import "net/http"

// Codes that a room gives.
var (
	// Moved: the player went to another room. The add-on follows by itself.
	Moved = Kind{"moved", http.StatusOK}
	// RoomCrashed: the game's code panicked or hung, and its room ended. The last saves stand, and the server's log has the stack.
	RoomCrashed = Kind{"room_crashed", http.StatusInternalServerError}
	// ScriptError: the room's script hit an error, and what it had done to saves, stats and messages was undone. The server's log has the file and line.
	ScriptError = Kind{"script_error", http.StatusInternalServerError}
	// Refused: a hook of the room's script returned false. Return fail(code, message) to say why.
	Refused = Kind{"refused", http.StatusForbidden}
	// RoomNotStarted: the level has scripts, and the server could not run them. The server's log names the cause and the fix.
	RoomNotStarted = Kind{"room_not_started", http.StatusInternalServerError}
	// SaveUnreadable: the save is damaged, or from a newer version of the game. It was left as it is; the server's log has the cause.
	SaveUnreadable = Kind{"save_unreadable", http.StatusConflict}
	// SaveTooLarge: the save is over --max-save, so a message that might make it grow was refused. The save is still stored. Make room in it, or raise the limit.
	SaveTooLarge = Kind{"save_too_large", http.StatusRequestEntityTooLarge}
	// UnknownMessage: the room has no handler of that name. Add a _request_ method to its TickhallRoom, register one with Handle, or mend the name.
	UnknownMessage = Kind{"unknown_message", http.StatusNotFound}
	// LevelChanged: the level's file changed, so its rooms start afresh. Join again.
	LevelChanged = Kind{"level_changed", http.StatusGone}
)
