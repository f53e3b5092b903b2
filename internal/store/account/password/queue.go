package password

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// queue runs a few jobs at once, lets a few more wait, and refuses the rest.
type queue struct {
	admitted, running chan struct{}
}

func newQueue(workers, waiting int) *queue {
	return &queue{admitted: make(chan struct{}, workers+waiting), running: make(chan struct{}, workers)}
}

func (q *queue) do(ctx context.Context, job func()) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case q.admitted <- struct{}{}:
		defer func() { <-q.admitted }()
	default:
		// The spread keeps a refused crowd from coming back together.
		wait := time.Duration(1+rand.IntN(5)) * time.Second
		return fault.Busy.New("too many passwords are being checked; try again in %s", wait).After(wait)
	}
	select {
	case q.running <- struct{}{}:
		defer func() { <-q.running }()
		job()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Pending counts the hashes that are running or queued.
func (h *Hasher) Pending() int { return len(h.argon.admitted) + len(h.tutorial.admitted) }
