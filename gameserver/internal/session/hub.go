// Package session speaks the play protocol up to a room's door: tickets, clock
// replies, numbered messages, resuming and goodbyes. A Hub serves sockets, and
// gives each verified player to Config.Admit as a seat.Conn.
//
//	hub := session.NewHub(config)
//	mux.Handle("GET /{$}", hub)
//	mux.HandleFunc("GET /trunk", hub.ServeTrunk)
//
// Locks are taken in this order: Session, playSocket, Hub, socket.Socket, its transport.
package session

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/network/trunk"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Config sets up a Hub. Only CheckOrigin and Metrics may be left out.
type Config struct {
	// Admit verifies a ticket and gives the session to a room. It runs on a
	// goroutine of its own, and ctx ends if the client goes. An error becomes the goodbye.
	Admit func(ctx context.Context, ticket Ticket, session *Session) error
	// Clock is the server's clock.
	Clock Clock
	Rates Rates
	// MaxPlayers counts sessions, with those whose ticket is being verified.
	MaxPlayers, MaxSockets int
	// MaxQueue is the most bytes of messages that a client has not acknowledged.
	MaxQueue int
	// BatchFrom is the count of players from which sockets are read in batches.
	BatchFrom int

	TicketTimeout, SilenceTimeout, StallTimeout, Grace time.Duration

	CheckOrigin func(*http.Request) bool
	Logger      *slog.Logger
	Metrics     prometheus.Registerer
}

// Ticket is the content of a TICKET.
type Ticket struct {
	Secret string
	// Versions also has the protocol's, from the socket's URL.
	Versions seat.Versions
}

// Hub holds a server's sockets and sessions.
type Hub struct {
	config   Config
	upgrader websocket.Upgrader
	poller   socket.Poller
	pongs    pongSchedule
	metrics  *metrics
	working  sync.WaitGroup

	mu          sync.Mutex
	sockets     int
	playSockets map[*playSocket]struct{}
	trunks      map[*trunk.Trunk]struct{}
	sessions    map[string]*Session // by resume token
	// endings keeps, for the grace, why each session ended, since its client may have missed the goodbye.
	endings map[string]ending
	closing *fault.Error
}

type ending struct {
	why    *fault.Error
	expiry *time.Timer
}

// NewHub returns a Hub with no sockets.
func NewHub(config Config) *Hub {
	h := &Hub{
		config: config, pongs: pongSchedule{byPass: map[int64][]*playSocket{}}, trunks: map[*trunk.Trunk]struct{}{},
		playSockets: map[*playSocket]struct{}{}, sessions: map[string]*Session{}, endings: map[string]ending{},
	}
	h.metrics = newMetrics(config.Metrics, h)
	h.upgrader = websocket.Upgrader{HandshakeTimeout: config.TicketTimeout, CheckOrigin: config.CheckOrigin, Error: refuseUpgrade}
	if config.CheckOrigin == nil {
		// A socket proves itself with a ticket and never with a cookie, so no page gains by opening one.
		h.upgrader.CheckOrigin = func(*http.Request) bool { return true }
	}
	return h
}

// ServeHTTP upgrades a request, and returns when its socket has closed.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	release, why := h.reserveSocket()
	if why != nil {
		why.Write(w)
		return
	}
	defer release()
	upgraded, err := h.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return
	}
	conn := upgraded.NetConn()
	h.serve(newPlaySocket(h, socket.NewTransport(conn, &h.poller), conn), r.URL.Query())
}

func (h *Hub) serve(ps *playSocket, query url.Values) {
	h.mu.Lock()
	h.playSockets[ps] = struct{}{}
	why := h.closing
	h.mu.Unlock()
	var mismatch *fault.Error
	if ps.protocol, mismatch = wire.ParseVersion(query.Get("protocol")); mismatch != nil {
		why = mismatch
	}
	if why != nil {
		ps.goodbye(why)
	}
	ps.serve()
	h.mu.Lock()
	delete(h.playSockets, ps)
	h.mu.Unlock()
}

func refuseUpgrade(w http.ResponseWriter, _ *http.Request, status int, reason error) {
	why := fault.BadRequest.New("this is a play socket, to be opened as a WebSocket from an allowed origin (%v)", reason)
	why.Status = status
	why.Write(w)
}

// reserveSocket admits a socket even after Close, to give it a goodbye: Godot cannot read why
// a handshake was refused, and logs an error.
func (h *Hub) reserveSocket() (release func(), _ *fault.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.sockets >= h.config.MaxSockets {
		h.metrics.goodbyes.WithLabelValues(fault.Unavailable.Code).Inc()
		return nil, fault.Unavailable.New("the server is at its limit of %d sockets; try again shortly", h.config.MaxSockets)
	}
	h.sockets++
	if h.closing != nil {
		return h.releaseSocket, nil // Close does not wait for latecomers.
	}
	h.working.Add(1)
	return func() {
		h.releaseSocket()
		h.working.Done()
	}, nil
}

func (h *Hub) releaseSocket() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sockets--
}

// Flush sends the snapshots that wait to share a system call. Call it after each tick of a room, or they wait for the poller's next pass.
func (h *Hub) Flush() { h.poller.Flush() }

// Players returns how many sessions there are, with or without a socket.
func (h *Hub) Players() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.sessions)
}

// Close says goodbye to everyone who is left, and waits for their sockets to
// close, which takes at most four seconds.
func (h *Hub) Close(why *fault.Error) {
	h.mu.Lock()
	h.closing = why
	var goodbyes []func(*fault.Error)
	for _, session := range h.sessions {
		goodbyes = append(goodbyes, session.cut)
	}
	for ps := range h.playSockets {
		goodbyes = append(goodbyes, ps.goodbye)
	}
	for _, ended := range h.endings {
		ended.expiry.Stop()
	}
	clear(h.endings)
	h.mu.Unlock()
	for _, goodbye := range goodbyes {
		goodbye(why)
	}
	h.working.Wait()
	h.closeTrunks()
}

func (h *Hub) add(session *Session) *fault.Error {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.closing != nil:
		return h.closing
	case len(h.sessions) >= h.config.MaxPlayers:
		return fault.Unavailable.New("the server is at its limit of %d players; try again shortly", h.config.MaxPlayers)
	}
	h.sessions[session.token] = session
	return nil
}

// remove forgets a session. If why is not nil, a client that resumes is told it.
func (h *Hub) remove(token string, why *fault.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.sessions, token)
	if why != nil && h.closing == nil {
		h.endings[token] = ending{why, time.AfterFunc(h.config.SilenceTimeout+h.config.Grace, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			delete(h.endings, token)
		})}
	}
}

// find returns the session with a resume token, or else the goodbye for it.
func (h *Hub) find(token string) (*Session, *fault.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if session := h.sessions[token]; session != nil {
		return session, nil
	}
	if ended, known := h.endings[token]; known {
		return nil, ended.why
	}
	return nil, resumeFailed()
}

func resumeFailed() *fault.Error {
	return fault.ResumeFailed.New("the server holds no session with that token, or its grace ran out; join again")
}
