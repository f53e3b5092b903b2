package faults_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// These follow the add-on, as docs/guide/reconnection.md describes it.
const (
	silence     = 6 * time.Second
	firstWait   = 250 * time.Millisecond
	longestWait = 3 * time.Second
	doubt       = 2 * time.Second
	resumeWait  = 4 * time.Second
	joinWait    = 30 * time.Second
)

var (
	passing      = []string{"unavailable", "internal", "save_busy", "ticket_timeout", "bad_ticket"}
	seatGone     = []string{"resume_failed", "shutting_down", "server_not_found", "server_replaced", "too_slow", "level_changed"}
	roomEndings  = []string{"room_crashed", "room_closed", "lease_lost"}
	stayEndings  = slices.Concat(roomEndings, []string{"shutting_down", "logged_in_elsewhere"})
	roomRefusals = []string{"room_not_found", "room_closed", "room_full", "room_locked"}
)

func hasCode(err error, codes []string) bool {
	refusal, ok := errors.AsType[*fault.Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}

// recovery gets a bot back in: into its seat if it can, and else with a new ticket.
type recovery struct {
	door    *client.Gateway
	request service.JoinRequest
	// seat is nil once it is known to be gone.
	seat  *client.Player
	room  string
	began time.Time
}

// run returns the seat if it was resumed, a new player if it was not, or a final fault.
func (r *recovery) run(ctx context.Context, err error) (player *client.Player, _ error) {
	r.began = time.Now()
	for ceiling := firstWait; err != nil; ceiling = min(2*ceiling, longestWait) {
		wait := ceiling/2 + rand.N(ceiling/2)
		if refusal, ok := errors.AsType[*fault.Error](err); ok {
			if hasCode(err, seatGone) {
				r.seat = nil
			} else if !hasCode(err, passing) {
				return nil, err
			}
			wait += time.Duration(refusal.RetryAfter * float64(time.Second))
		}
		select {
		case <-time.After(wait):
			player, err = r.try(ctx)
		case <-ctx.Done():
			return nil, err
		}
	}
	return player, nil
}

func (r *recovery) try(ctx context.Context) (*client.Player, error) {
	ctx, cancel := context.WithTimeout(ctx, joinWait)
	defer cancel()
	var resumeErr error
	if r.seat != nil {
		resuming, cancel := context.WithTimeout(ctx, resumeWait)
		defer cancel()
		resumeErr = r.seat.Resume(resuming)
		_, refused := errors.AsType[*fault.Error](resumeErr)
		if hasCode(resumeErr, seatGone) {
			r.seat = nil
		} else if resumeErr == nil || refused && !hasCode(resumeErr, passing) || time.Since(r.began) < doubt {
			return r.seat, resumeErr
		}
	}
	ticket, err := r.ticket(ctx)
	if r.seat != nil && time.Since(r.began).Seconds() < r.seat.Welcome().Grace && (err != nil || ticket.Room == r.room) {
		return nil, resumeErr
	}
	if err != nil {
		return nil, err
	}
	r.seat = nil
	return client.Dial(ctx, ticket.URL, ticket.Ticket, client.Options{})
}

func (r *recovery) ticket(ctx context.Context) (service.Ticket, error) {
	if r.room != "" {
		sameRoom := r.request
		sameRoom.Level, sameRoom.Room = "", r.room
		if ticket, err := r.door.Ticket(ctx, sameRoom); !hasCode(err, roomRefusals) {
			return ticket, err
		}
	}
	return r.door.Ticket(ctx, r.request)
}
