package gameserver

import (
	"errors"
	"net/http"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Error is a failure that a player may see. It reaches GDScript as a result's code and message.
type Error struct {
	// Code is for the game's script to compare. It must pass [IsName], or the player gets "internal".
	Code string
	// Message is for people.
	Message string
}

// Error returns the code, a colon and the message.
func (e *Error) Error() string { return e.Code + ": " + e.Message }

// Fail returns an [*Error], whose code and message reach the player even if it is
// wrapped. Any other error from game code is logged, and the player gets only the code "internal".
func Fail(code, message string) error { return &Error{Code: code, Message: message} }

// forPlayer turns an error from game code into one that a client may see.
func (r *Room) forPlayer(err error, what string, details ...any) *fault.Error {
	coded, ok := errors.AsType[*Error](err)
	if !ok || !IsName(coded.Code) {
		r.Log().Error(what, append(details, "error", err)...)
		return fault.From(nil)
	}
	return &fault.Error{Code: coded.Code, Message: wire.CleanText(coded.Message), Status: http.StatusBadRequest}
}

// refuse is [Fail] with one of the server's own codes.
func refuse(kind fault.Kind, format string, details ...any) error {
	return Fail(kind.Code, kind.New(format, details...).Message)
}
