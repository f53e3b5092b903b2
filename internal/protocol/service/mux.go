package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// The largest bodies. A game server sends a whole room's saves at once.
const (
	maxGatewayBody    = 1 << 20
	maxGameServerBody = 512 << 20
)

// Mux is the authserver's end of the calls. Other routes can be added to it as
// to any ServeMux.
type Mux struct {
	*http.ServeMux
	// Explain, if set, may turn a handler's error into a fault, such as a lost
	// database connection into fault.Unavailable.
	Explain func(error) error

	keys   Keys
	logger *slog.Logger
	// outageLog keeps every room's retries from flooding the log while the database is down.
	outageLog rate.Sometimes
}

// NewMux returns a Mux with no calls.
func NewMux(keys Keys, logger *slog.Logger) *Mux {
	return &Mux{ServeMux: http.NewServeMux(), keys: keys, logger: logger, outageLog: rate.Sometimes{Interval: 10 * time.Second}}
}

// Handle answers the call with a function, for callers that hold the key of
// its role. An error that is no *fault.Error is logged, and the caller gets
// fault.Internal.
func (c Call[In, Out]) Handle(mux *Mux, handle func(context.Context, In) (Out, error)) {
	mux.HandleFunc("POST "+c.path(), func(w http.ResponseWriter, r *http.Request) {
		reply, err := c.answer(mux.keys, w, r, handle)
		if err != nil {
			mux.faultOf(r.Context(), c.Name, err).Write(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			mux.logger.Debug("a reply was not delivered", "call", c.Name, "error", err)
		}
	})
}

func (c Call[In, Out]) answer(keys Keys, w http.ResponseWriter, r *http.Request, handle func(context.Context, In) (Out, error)) (out Out, err error) {
	// In one process there is no http.Server between the caller and a panic.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := keys.Check(c.Role, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")); err != nil {
		return out, err
	}
	limit := int64(maxGatewayBody)
	if c.Role == GameServer {
		limit = maxGameServerBody
	}
	var in In
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, limit)).Decode(&in); err != nil {
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return out, fault.TooLarge.New("the call %s is over its limit of %d bytes", c.Name, limit)
		}
		return out, fault.BadRequest.New("the body of the call %s is not the JSON that it takes; run one version of every service", c.Name)
	}
	return handle(r.Context(), in)
}

func (m *Mux) faultOf(ctx context.Context, call string, err error) *fault.Error {
	if refused, ok := errors.AsType[*fault.Error](err); ok {
		return refused
	}
	if ctx.Err() != nil {
		return fault.Unavailable.New("the call %s was given up; try again shortly", call)
	}
	explained := err
	if m.Explain != nil {
		explained = m.Explain(err)
	}
	log := func() { m.logger.Error("a call failed", "call", call, "error", err) }
	if fault.Unavailable.Is(explained) {
		m.outageLog.Do(log)
	} else {
		log()
	}
	return fault.From(explained)
}
