package gateway

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// maxInFlight is how many requests of one socket run at once. Others wait unread.
	maxInFlight = 8
	// maxRefusals is how many rate-limited requests in a row end a socket.
	maxRefusals = 100
)

// reply is a message from the gateway: a result or an error with its id, a push, or a goodbye.
type reply struct {
	ID      *int64        `json:"id,omitempty"`
	Result  any           `json:"result,omitempty"`
	Error   *fault.Error  `json:"error,omitempty"`
	Push    *service.Push `json:"push,omitempty"`
	Goodbye *fault.Error  `json:"goodbye,omitempty"`
}

// serveSocket answers GET /. It upgrades before it refuses, since Godot cannot
// read the status of a failed handshake.
func (g *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !websocket.IsWebSocketUpgrade(r) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = io.WriteString(w, "This is a Tickhall server. In Godot, set tickhall/url to this address, with ws in place of http.\n")
		return
	}
	address := g.address(r)
	release, err := g.admit(r, address)
	if err == nil {
		defer release()
		if _, mismatch := wire.ParseVersion(r.URL.Query().Get("protocol")); mismatch != nil {
			err = mismatch
		}
	}
	if err != nil {
		g.turnAway(w, r, err, websocket.TextMessage, textGoodbye)
		return
	}
	conn, err := g.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	g.metrics.sockets.Inc()
	defer g.metrics.sockets.Dec()
	(&socket{gateway: g, conn: conn, address: address}).run(r.Context())
}

func textGoodbye(reason *fault.Error) []byte {
	text, _ := json.Marshal(reply{Goodbye: reason})
	return text
}

// socket is one client's gateway socket.
type socket struct {
	gateway *Server
	conn    *websocket.Conn
	address string

	writing  sync.Mutex
	refusals atomic.Int32

	// switching is held while one listener takes the place of another.
	switching     sync.Mutex
	cancelPushing context.CancelFunc
	pushing       sync.WaitGroup
	listens       atomic.Bool
	pongAt        atomic.Pointer[time.Time]
}

type frame struct {
	kind int
	data []byte
}

func (s *socket) run(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.conn.SetPongHandler(func(string) error {
		s.notePong()
		return nil
	})
	frames := make(chan frame)
	go func() {
		s.read(frames)
		cancel()
	}()
	var running sync.WaitGroup
	reason := s.dispatch(ctx, frames, &running)
	go func() {
		for range frames { // The reader must go on, to see the client close.
		}
	}()
	running.Wait()
	s.stopPushing()
	if reason != nil {
		reason = s.gateway.refused(reason)
		sayGoodbye(s.conn, websocket.TextMessage, textGoodbye(reason), reason.Code, ctx.Done())
	}
	_ = s.conn.Close()
}

// read passes on one byte more than the limit of an oversized frame, and skips the rest.
func (s *socket) read(frames chan<- frame) {
	defer close(frames)
	for {
		kind, reader, err := s.conn.NextReader()
		if err != nil {
			return
		}
		data, err := io.ReadAll(io.LimitReader(reader, int64(s.gateway.limits.MaxRequest)+1))
		if err != nil {
			return
		}
		frames <- frame{kind, data}
	}
}

// dispatch starts requests until the socket must end, and returns why: nil if the client left.
func (s *socket) dispatch(ctx context.Context, frames <-chan frame, running *sync.WaitGroup) *fault.Error {
	places := make(chan struct{}, maxInFlight)
	limit := s.gateway.limits.IdleSocketTimeout
	idle := time.NewTimer(limit)
	defer idle.Stop()
	for {
		select {
		case <-s.gateway.stopping.Done():
			return shuttingDown()
		case <-idle.C:
			if s.listens.Load() {
				idle.Reset(limit)
				continue
			}
			return fault.Idle.New("the socket went unused for %s; open another when you need one", limit)
		case next, open := <-frames:
			if !open {
				return nil
			}
			asked, failure := s.parse(next)
			if failure != nil {
				return failure
			}
			places <- struct{}{}
			running.Go(func() {
				s.answer(ctx, asked)
				<-places
			})
			idle.Reset(limit)
		}
	}
}

func (s *socket) parse(next frame) (request, *fault.Error) {
	asked := request{address: s.address, socket: s}
	switch {
	case s.refusals.Load() >= maxRefusals:
		return asked, fault.RateLimited.New("%d requests in a row were over a rate limit; wait for retry_after", maxRefusals)
	case len(next.data) > s.gateway.limits.MaxRequest:
		return asked, s.gateway.tooLarge()
	case next.kind != websocket.TextMessage:
		return asked, fault.BadFrame.New("this socket takes JSON text; binary frames belong on the URL that join returns")
	}
	if err := decodeObject(next.data, &asked); err != nil {
		return asked, fault.BadFrame.New("%s", fault.From(err).Message)
	}
	if asked.ID == nil {
		return asked, fault.BadFrame.New(`the request has no "id"; give each a whole number`)
	}
	return asked, nil
}

func (s *socket) answer(ctx context.Context, asked request) {
	result, failure := s.gateway.perform(ctx, asked)
	if failure != nil && failure.Code == fault.RateLimited.Code {
		s.refusals.Add(1)
	} else {
		s.refusals.Store(0)
	}
	s.write(reply{ID: asked.ID, Result: result, Error: failure})
}

func (s *socket) write(message reply) {
	text, err := json.Marshal(message)
	s.writing.Lock()
	defer s.writing.Unlock()
	if err != nil || writeMessage(s.conn, websocket.TextMessage, text) != nil {
		_ = s.conn.Close()
	}
}
