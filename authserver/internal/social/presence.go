package social

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/parties"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

const (
	// sweepEvery is how soon a change of room is seen.
	sweepEvery = time.Second
	// steadyAfter is how long sweeps must have worked before a gateway's silence is held
	// against it. After an outage of the authservers or the database, all have been silent.
	steadyAfter = 2 * service.ListenersInterval
)

// Listen adds a listener, and returns what it missed.
func (s *Social) Listen(ctx context.Context, call service.AccountCall[service.ListenRequest]) (service.ListenReply, error) {
	me, err := s.presence.Listen(ctx, call.Token, call.Args, s.Now())
	if err != nil {
		return service.ListenReply{}, err
	}
	return pushes.Missed(ctx, s.db, me, call.Args.Cursor)
}

// KeepListeners takes a gateway's report.
func (s *Social) KeepListeners(ctx context.Context, report service.ListenerReport) (service.EndedListeners, error) {
	return s.presence.Keep(ctx, report, s.Now())
}

// Wake makes sure that Run is at work. It never blocks.
func (s *Social) Wake() {
	select {
	case s.used <- struct{}{}:
	default:
	}
}

// Run sweeps while there is anything to sweep, until ctx ends. Otherwise it makes no query.
func (s *Social) Run(ctx context.Context) {
	failures := rate.Sometimes{Interval: time.Minute}
	steadySince := s.Now()
	for {
		inUse, err := s.presence.InUse(ctx)
		if inUse {
			err = s.Sweep(ctx, s.Now().Sub(steadySince) >= steadyAfter)
		}
		if err != nil && ctx.Err() == nil {
			steadySince = s.Now()
			failures.Do(func() { s.Log.Error("presence could not be brought up to date", "error", err) })
		}
		if !inUse && err == nil {
			select {
			case <-s.used:
			case <-ctx.Done():
			}
		}
		select {
		case <-time.After(sweepEvery):
		case <-ctx.Done():
			return
		}
	}
}

// Sweep brings presence up to date, and removes what has run out.
func (s *Social) Sweep(ctx context.Context, judgeGateways bool) error {
	if judgeGateways {
		if err := s.presence.DropSilentGateways(ctx, s.Now()); err != nil {
			return err
		}
	}
	return errors.Join(s.presence.Settle(ctx, s.Now()), parties.Sweep(ctx, s.db, s.Now()), pushes.Sweep(ctx, s.db, s.Now()))
}
