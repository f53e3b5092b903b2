package listeners

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/service"
)

// maxQueued is how many pushes may wait for a socket. Past it the listener stops, and its game catches up by its cursor.
const maxQueued = 1000

// Listener is one socket's pushes: each once, and in order.
type Listener struct {
	hub             *Hub
	number, account int64
	ready           chan struct{}

	// The Hub's mutex guards these.
	started, stopped bool
	// cursor is that of the last push that was queued.
	cursor int64
	queue  []service.Push
}

// Listen returns a listener for the account of a token. The caller must close it.
func (h *Hub) Listen(ctx context.Context, call service.AccountCall[service.ListenArgs]) (*Listener, error) {
	// The Hub must gather the account's pushes before the authserver reads those that were missed, or one could fall between.
	who, err := service.OwnAccount.Repeat(ctx, h.auth, service.AccountCall[service.Empty]{Token: call.Token})
	if err != nil {
		return nil, err
	}
	listener := &Listener{hub: h, account: who.ID, ready: make(chan struct{}, 1)}
	if !h.register(listener, nil) {
		page, err := service.AwaitPushes.Repeat(ctx, h.auth, service.PushesRequest{})
		if err != nil {
			return nil, err
		}
		h.register(listener, &page.Cursor)
	}
	reply, err := service.Listen.Repeat(ctx, h.auth, service.AccountCall[service.ListenRequest]{
		Token: call.Token, Args: service.ListenRequest{ListenArgs: call.Args, Gateway: h.id, Number: listener.number},
	})
	if err == nil {
		err = listener.start(call.Args.Cursor, reply)
	}
	if err != nil {
		listener.Close()
		return nil, err
	}
	return listener, nil
}

// register fails if the Hub has to start following, and has no cursor to start from.
func (h *Hub) register(listener *Listener, cursor *int64) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.following {
		if cursor == nil {
			return false
		}
		h.following, h.cursor = true, *cursor
		h.loops.Go(func() { h.follow(*cursor) })
	}
	if !h.reporting {
		h.reporting = true
		h.loops.Go(h.report)
	}
	h.newest++
	listener.number = h.newest
	h.byNumber[listener.number] = listener
	h.byAccount[listener.account] = append(h.byAccount[listener.account], listener)
	return true
}

// start puts what was missed before what has been gathered since.
func (l *Listener) start(from *int64, reply service.ListenReply) error {
	body, err := json.Marshal(reply.ListenStart)
	first := service.Push{Cursor: reply.Cursor, Kind: service.PushStart, Body: body}
	if reply.Resumed {
		first.Cursor = *from
	}
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	later := slices.DeleteFunc(l.queue, func(push service.Push) bool { return push.Cursor <= reply.Cursor })
	l.started, l.cursor, l.queue = true, max(l.cursor, reply.Cursor), slices.Concat([]service.Push{first}, reply.Missed, later)
	l.signal()
	return err
}

func (l *Listener) add(push service.Push) {
	switch {
	case l.stopped || push.Cursor <= l.cursor:
	case len(l.queue) >= maxQueued:
		l.stop()
	default:
		l.cursor, l.queue = push.Cursor, append(l.queue, push)
		l.signal()
	}
}

func (l *Listener) stop() {
	l.stopped = true
	l.signal()
}

func (l *Listener) signal() {
	select {
	case l.ready <- struct{}{}:
	default:
	}
}

// Ready has a value when Take has something to give.
func (l *Listener) Ready() <-chan struct{} { return l.ready }

// Take returns the pushes that wait, or else an idle one. A stop is the last of all.
func (l *Listener) Take() (pushes []service.Push, stopped bool) {
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	pushes, l.queue = l.queue, nil
	select {
	case <-l.ready:
	default:
	}
	switch {
	case l.stopped:
		pushes = append(pushes, service.Push{Cursor: l.cursor, Kind: service.PushStop})
	case len(pushes) == 0:
		pushes = []service.Push{{Cursor: max(l.cursor, l.hub.cursor), Kind: service.PushIdle}}
	}
	return pushes, l.stopped
}

// Close has the authserver told that the listener is gone. Call it once.
func (l *Listener) Close() {
	h := l.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.byNumber, l.number)
	if h.byAccount[l.account] = slices.DeleteFunc(h.byAccount[l.account], func(other *Listener) bool { return other == l }); len(h.byAccount[l.account]) == 0 {
		delete(h.byAccount, l.account)
	}
	select {
	case h.left <- struct{}{}:
	default:
	}
}
