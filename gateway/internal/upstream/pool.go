// Package upstream spreads calls over the authservers, and steers around those that are down.
package upstream

import (
	"context"
	"errors"
	"log/slog"
	"net/http/httptrace"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// callTimeout is under the add-on's, so that a player hears the cause.
	callTimeout    = 25 * time.Second
	connectTimeout = 2 * time.Second
	probeTimeout   = 2 * time.Second
	probeEvery     = time.Second
)

// Pool is a set of authservers over one database. Add to it before the first call.
type Pool struct {
	log     *slog.Logger
	members []*member
	turn    atomic.Uint32
	probes  sync.WaitGroup
}

type member struct {
	name    string
	client  *service.Client
	down    atomic.Bool
	probeAt atomic.Int64
}

// NewPool returns an empty pool.
func NewPool(log *slog.Logger) *Pool { return &Pool{log: log} }

// Add puts in an authserver, which logs call name.
func (p *Pool) Add(name string, client *service.Client) {
	p.members = append(p.members, &member{name: name, client: client})
}

// Close lets go of every connection. No call may be running.
func (p *Pool) Close() {
	p.probes.Wait()
	for _, m := range p.members {
		m.client.Close()
	}
}

// Do makes a call that must not run twice: another authserver is tried only
// if the request never left.
func Do[In, Out any](ctx context.Context, p *Pool, call service.Call[In, Out], in In) (Out, error) {
	return try(ctx, p, call, in, false)
}

// Repeat makes a call that may safely run twice, on each authserver until one answers.
func Repeat[In, Out any](ctx context.Context, p *Pool, call service.Call[In, Out], in In) (Out, error) {
	return try(ctx, p, call, in, true)
}

func try[In, Out any](ctx context.Context, p *Pool, call service.Call[In, Out], in In, repeatable bool) (out Out, err error) {
	limited, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	for _, m := range p.candidates() {
		var connected bool
		out, connected, err = attempt(limited, m.client, call, in)
		if !unanswered(err) || errors.Is(ctx.Err(), context.Canceled) {
			break
		}
		p.note(m, err)
		if connected && !repeatable || limited.Err() != nil {
			break
		}
	}
	return out, err
}

func attempt[In, Out any](ctx context.Context, client *service.Client, call service.Call[In, Out], in In) (Out, bool, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// A machine that is off refuses nothing, so connecting needs its own limit.
	giveUp := time.AfterFunc(callTimeout, cancel)
	defer giveUp.Stop()
	var connected atomic.Bool
	out, err := call.Do(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) {
			connected.Store(false) // The transport starts over only when nothing was sent.
			giveUp.Reset(connectTimeout)
		},
		GotConn: func(httptrace.GotConnInfo) {
			connected.Store(true)
			giveUp.Stop()
		},
	}), client, in)
	return out, connected.Load(), err
}

// unanswered tells a failure to reach an authserver, which wraps its cause,
// from an authserver's own refusal.
func unanswered(err error) bool {
	_, refusal := err.(*fault.Error) //nolint:errorlint // The wrapping is what is asked about.
	return !refusal && fault.Unavailable.Is(err)
}

// candidates returns those that are up, in rotation, and then those that are down.
func (p *Pool) candidates() []*member {
	var up, down []*member
	first := int(p.turn.Add(1) % uint32(len(p.members)))
	for i := range p.members {
		m := p.members[(first+i)%len(p.members)]
		if !m.down.Load() {
			up = append(up, m)
			continue
		}
		down = append(down, m)
		if due, now := m.probeAt.Load(), time.Now(); now.UnixNano() >= due && m.probeAt.CompareAndSwap(due, now.Add(probeEvery).UnixNano()) {
			p.probes.Go(func() { _ = p.probe(context.Background(), m) })
		}
	}
	return append(up, down...)
}

// Ready returns nil if some authserver has its database and takes the gateway's key.
func (p *Pool) Ready(ctx context.Context) (err error) {
	for _, m := range p.candidates() {
		if err = p.probe(ctx, m); err == nil {
			break
		}
	}
	return err
}

func (p *Pool) probe(ctx context.Context, m *member) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), probeTimeout)
	defer cancel()
	err := m.client.Ready(ctx)
	if err == nil {
		if _, keyErr := service.FindServer.Do(ctx, m.client, service.FindServerRequest{}); fault.WrongKey.Is(keyErr) {
			err = keyErr
		}
	}
	p.note(m, err)
	return err
}

// note logs changes only, so that an outage is two lines.
func (p *Pool) note(m *member, err error) {
	switch wasDown := m.down.Swap(err != nil); {
	case err != nil && !wasDown:
		p.log.Warn("an authserver is down", "authserver", m.name, "error", err)
	case err == nil && wasDown:
		p.log.Info("an authserver is back", "authserver", m.name)
	}
}
