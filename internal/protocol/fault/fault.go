// Package fault holds the errors that reach a client: each has a stable code
// for programs and a message for people.
//
//	return fault.NameTaken.New("the name %q is taken; choose another", name)
package fault

import (
	"errors"
	"fmt"
	"time"
)

// Error is a failure that is safe to show to the client that caused it.
type Error struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	// RetryAfter is in seconds. Zero means that no time is known.
	RetryAfter float64 `json:"retry_after,omitempty"`
	// Status is the HTTP status that carries the error.
	Status int `json:"-"`
}

func (e *Error) Error() string { return e.Code + ": " + e.Message }

// After returns a copy of e that says when to try again.
func (e *Error) After(wait time.Duration) *Error {
	later := *e
	later.RetryAfter = wait.Seconds()
	return &later
}

// Kind is one code and the HTTP status that goes with it.
type Kind struct {
	Code   string
	Status int
}

// New returns an error of this kind. The message names the cause and the fix.
func (k Kind) New(format string, args ...any) *Error {
	return &Error{Code: k.Code, Status: k.Status, Message: fmt.Sprintf(format, args...)}
}

// Is reports whether err is, or wraps, an error of this kind.
func (k Kind) Is(err error) bool {
	coded, ok := errors.AsType[*Error](err)
	return ok && coded.Code == k.Code
}

// From returns the Error inside err. Any other error becomes Internal, with a
// fixed message, because its text may hold what a client must not see.
func From(err error) *Error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded
	}
	return Internal.New("the server failed; its log has the cause")
}
