package service

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
)

const (
	probeTimeout = 2 * time.Second
	probeEvery   = time.Second
)

// failOver runs attempt on one authserver after another, for as long as that is safe and none has answered.
func (c *Client) failOver(ctx context.Context, repeatable bool, attempt func(context.Context, *endpoint) error) (err error) {
	turn := c.nextTurn()
	for _, at := range c.candidates(turn) {
		var connected atomic.Bool
		err = attempt(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
			GetConn: func(string) { connected.Store(false) }, // The transport starts over only when nothing was sent.
			GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
		}), at)
		if errors.Is(ctx.Err(), context.Canceled) {
			break
		}
		if err != nil && fault.From(err).Status >= http.StatusInternalServerError {
			c.turn.CompareAndSwap(turn, turn+1)
		}
		if err == nil {
			c.note(at, nil)
		}
		if !unanswered(err) {
			break
		}
		c.note(at, err)
		if connected.Load() && !repeatable || ctx.Err() != nil {
			break
		}
	}
	return err
}

func (c *Client) nextTurn() uint32 {
	if c.role == Gateway {
		return c.turn.Add(1)
	}
	return c.turn.Load()
}

// unanswered tells a failure to reach an authserver, which wraps its cause,
// from an authserver's own refusal.
func unanswered(err error) bool {
	_, refusal := err.(*fault.Error) //nolint:errorlint // The wrapping is what is asked about.
	return !refusal && fault.Unavailable.Is(err)
}

// candidates returns those that are up, starting at turn, and then those that are down.
func (c *Client) candidates(turn uint32) []*endpoint {
	if len(c.endpoints) == 1 {
		return c.endpoints
	}
	var up, down []*endpoint
	first := int(turn % uint32(len(c.endpoints)))
	for i := range c.endpoints {
		at := c.endpoints[(first+i)%len(c.endpoints)]
		if !at.down.Load() {
			up = append(up, at)
			continue
		}
		down = append(down, at)
		if due, now := at.probeAt.Load(), time.Now(); now.UnixNano() >= due && at.probeAt.CompareAndSwap(due, now.Add(probeEvery).UnixNano()) {
			c.probes.Go(func() { _ = c.probe(context.Background(), at) })
		}
	}
	return append(up, down...)
}

// Ready returns nil if some authserver has its database and, for a gateway, takes its key.
func (c *Client) Ready(ctx context.Context) (err error) {
	for _, at := range c.candidates(c.nextTurn()) {
		if err = c.probe(ctx, at); err == nil {
			break
		}
	}
	return err
}

func (c *Client) probe(ctx context.Context, at *endpoint) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
	defer cancel()
	_, err := at.exchange(ctx, c.key, http.MethodGet, "/readyz", nil)
	if err == nil && c.role == Gateway {
		if _, keyErr := at.exchange(ctx, c.key, http.MethodPost, FindServer.path(), []byte("{}")); fault.WrongKey.Is(keyErr) {
			err = keyErr
		}
	}
	c.note(at, err)
	return err
}

// note logs changes only, so that an outage is logged twice.
func (c *Client) note(at *endpoint, err error) {
	switch wasDown := at.down.Swap(err != nil); {
	case err != nil && !wasDown:
		c.log.Warn("an authserver is down", "authserver", at.base, "error", err)
	case err == nil && wasDown:
		c.log.Info("an authserver is back", "authserver", at.base)
	}
}
