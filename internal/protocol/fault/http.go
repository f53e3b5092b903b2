package fault

import (
	"encoding/json"
	"io"
	"math"
	"net/http"
	"strconv"
)

// Write answers an HTTP request with e, in the form that every service uses.
func (e *Error) Write(w http.ResponseWriter) {
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter))))
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(e.Status)
	_ = json.NewEncoder(w).Encode(map[string]*Error{"error": e}) // It fails only when the client has gone.
}

// Read returns what Write wrote, or nil if the body is something else.
func Read(status int, body io.Reader) *Error {
	var reply struct {
		Error *Error `json:"error"`
	}
	if json.NewDecoder(body).Decode(&reply) != nil || reply.Error == nil || reply.Error.Code == "" {
		return nil
	}
	reply.Error.Status = status
	return reply.Error
}
