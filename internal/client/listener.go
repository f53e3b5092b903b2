package client

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// ErrStopped is the end of a Listener whose gateway told it to listen again.
var ErrStopped = errors.New("the gateway has stopped the pushes")

// Listener is a gateway socket that gets an account's pushes, and keeps it online.
type Listener struct {
	// Resumed says that every push after the cursor given to ListenAfter follows.
	Resumed bool

	conn    *websocket.Conn
	arrived chan struct{}
	reading sync.WaitGroup

	mu     sync.Mutex
	unread []service.Push
	cursor int64
	ended  error
}

// Listen returns once every later push will reach the Listener.
func (g *Gateway) Listen(ctx context.Context) (*Listener, error) { return g.listen(ctx, nil) }

// ListenAfter goes on from the Cursor of an earlier Listener.
func (g *Gateway) ListenAfter(ctx context.Context, cursor int64) (*Listener, error) {
	return g.listen(ctx, &cursor)
}

func (g *Gateway) listen(ctx context.Context, cursor *int64) (*Listener, error) {
	conn, _, err := websocket.DefaultDialer.DialContext(ctx, SocketURL(g.Resolve("/")), nil) //nolint:bodyclose // The socket owns it.
	if err != nil {
		return nil, err
	}
	l := &Listener{conn: conn, arrived: make(chan struct{}, 1)}
	l.reading.Go(l.read)
	var start service.Push
	var body service.ListenStart
	err = conn.WriteJSON(map[string]any{"id": 1, "op": "listen", "token": g.Token, "args": service.ListenArgs{Cursor: cursor}})
	if err == nil {
		start, err = l.Next(ctx, service.PushStart)
	}
	if err == nil {
		err = json.Unmarshal(start.Body, &body)
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	l.Resumed = body.Resumed
	return l, nil
}

func (l *Listener) read() {
	for ended := error(nil); ended == nil; {
		var message struct {
			Push           *service.Push
			Error, Goodbye *fault.Error
		}
		ended = l.conn.ReadJSON(&message)
		l.mu.Lock()
		switch {
		case message.Error != nil:
			ended = message.Error
		case message.Goodbye != nil:
			ended = message.Goodbye
			_ = l.conn.Close()
		case message.Push == nil, message.Push.Kind == service.PushIdle:
		case message.Push.Kind == service.PushStop:
			ended = ErrStopped
		default:
			l.unread = append(l.unread, *message.Push)
		}
		l.ended = ended
		l.mu.Unlock()
		select {
		case l.arrived <- struct{}{}:
		default:
		}
	}
}

// Next waits for a push of one of the kinds, and drops the others before it. With no kind, any will do.
// One goroutine at a time may call it.
func (l *Listener) Next(ctx context.Context, kinds ...string) (service.Push, error) {
	for {
		if push, found, ended := l.take(kinds); found || ended != nil {
			return push, ended
		}
		select {
		case <-l.arrived:
		case <-ctx.Done():
			return service.Push{}, ctx.Err()
		}
	}
}

func (l *Listener) take(kinds []string) (push service.Push, found bool, ended error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.unread) > 0 {
		push, l.unread = l.unread[0], l.unread[1:]
		if l.cursor = push.Cursor; len(kinds) == 0 || slices.Contains(kinds, push.Kind) {
			return push, true, nil
		}
	}
	return service.Push{}, false, l.ended
}

// Cursor returns that of the last push that Next has given or dropped.
func (l *Listener) Cursor() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cursor
}

// Close closes the socket.
func (l *Listener) Close() {
	_ = l.conn.Close()
	l.reading.Wait()
}
