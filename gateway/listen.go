package gateway

import (
	"context"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gateway/internal/listeners"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

const (
	// pingEvery is how often a socket that listens is sent a ping and a push, if only an idle one.
	pingEvery = 3 * time.Second
	// pongTimeout is how long it may go without a pong. Then its player is offline.
	pongTimeout = 10 * time.Second
)

// listen has pushes written to the asking socket from now on, in place of any that it listened to before.
func listen(ctx context.Context, g *Server, asked request, arguments service.ListenArgs) (any, error) {
	s := asked.socket
	if s == nil {
		return nil, fault.BadRequest.New("listen works only on the gateway's socket, since pushes come there")
	}
	s.switching.Lock()
	defer s.switching.Unlock()
	listener, err := g.hub.Listen(ctx, service.AccountCall[service.ListenArgs]{Token: asked.Token, Args: arguments})
	if err != nil {
		return nil, err
	}
	s.stopPushing()
	ctx, s.cancelPushing = context.WithCancel(ctx)
	s.listens.Store(true)
	s.pushing.Go(func() {
		g.metrics.listeners.Inc()
		s.push(ctx, listener)
		g.metrics.listeners.Dec()
		s.listens.Store(false)
		listener.Close()
	})
	return service.Empty{}, nil
}

func (s *socket) stopPushing() {
	if s.cancelPushing != nil {
		s.cancelPushing()
		s.pushing.Wait()
	}
}

func (s *socket) push(ctx context.Context, listener *listeners.Listener) {
	pings := time.NewTicker(pingEvery)
	defer pings.Stop()
	s.notePong()
	for {
		select {
		case <-ctx.Done():
			return
		case <-listener.Ready():
		case <-pings.C:
			silent := time.Since(*s.pongAt.Load()) > pongTimeout
			if silent || s.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(pongTimeout)) != nil {
				_ = s.conn.Close()
				return
			}
		}
		pushes, stopped := listener.Take()
		for _, push := range pushes {
			s.write(reply{Push: &push})
		}
		if stopped {
			return
		}
	}
}

func (s *socket) notePong() { s.pongAt.Store(new(time.Now())) }
