package session

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// goodbyeWait is how long a client has to close by itself. Godot loses
	// messages that it reads in the same poll as a close frame.
	goodbyeWait = 2 * time.Second
	// maxBacklog is how many unwritten bytes make a socket congested.
	maxBacklog = 256 << 10
)

// playSocket is one socket, before and while it carries a session.
type playSocket struct {
	hub *Hub
	// conn is nil on a trunk.
	conn      net.Conn
	transport *socket.Socket
	// protocol is the version that the URL stated.
	protocol int
	session  atomic.Pointer[Session]
	// heard is the server time of the last frame.
	heard atomic.Int64
	// over is set once the socket takes and sends no more records.
	over atomic.Bool

	mu sync.Mutex
	// timer waits for the ticket, then for silence, then for the client to close.
	timer *time.Timer
	pongs []heldPong
}

func newPlaySocket(hub *Hub, transport socket.Transport, conn net.Conn) *playSocket {
	ps := &playSocket{hub: hub, conn: conn, transport: socket.New(transport, hub.config.Rates.beforeWelcome())}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.timer = time.AfterFunc(hub.config.TicketTimeout, ps.watch)
	return ps
}

// carry binds the socket to a session, and starts to watch for silence.
func (ps *playSocket) carry(session *Session) {
	ps.session.Store(session)
	ps.watchAgain(ps.hub.config.SilenceTimeout)
}

func (ps *playSocket) serve() {
	ps.transport.Serve(ps)
	ps.finish(nil)
	if session := ps.session.Load(); session != nil {
		session.detach(ps)
	}
}

// Frame implements socket.Handler.
func (ps *playSocket) Frame(frame []byte, now time.Time) {
	at := ps.hub.config.Clock.at(now)
	ps.heard.Store(at)
	ps.hub.metrics.receivedBytes.Add(float64(len(frame)))
	var record wire.ClientRecord
	for inputs := 0; !ps.over.Load(); {
		var err error
		if frame, err = wire.DecodeClient(frame, &record); err != nil {
			ps.Fault(fault.From(err))
			return
		}
		var why *fault.Error
		if record.Type == wire.ClientMove || record.Type == wire.ClientMessage {
			// The socket has charged for the frame, which pays for its first input.
			if inputs++; inputs > 1 {
				why = ps.transport.Charge(now)
			}
		}
		if why == nil {
			why = ps.take(&record, at)
		}
		if why != nil {
			ps.Fault(why)
		}
		if len(frame) == 0 {
			return
		}
	}
}

func (ps *playSocket) take(record *wire.ClientRecord, at int64) *fault.Error {
	session := ps.session.Load()
	switch {
	case record.Type == wire.ClientPing:
		ps.holdPong(record.PingID, at)
		if session != nil {
			session.noteLatency(time.Duration(record.LatencyMS) * time.Millisecond)
		}
		return nil
	case session != nil:
		return session.receive(ps, record, at)
	case record.Type == wire.ClientTicket:
		return ps.hub.open(ps, Ticket{string(record.Secret), seat.Versions{Protocol: ps.protocol, Step: record.StepVersion}})
	case record.Type == wire.ClientResume:
		found, why := ps.hub.find(string(record.Secret))
		if why != nil {
			return why
		}
		return found.resume(ps, record.Received, at)
	default:
		return fault.BadFrame.New("a record of type %d came before the ticket", record.Type)
	}
}

// Fault implements socket.Handler. It ends the session too, if the socket still carries one.
func (ps *playSocket) Fault(why *fault.Error) {
	if session := ps.session.Load(); session != nil && !ps.over.Load() {
		session.cutSocket(ps, why)
	}
	ps.goodbye(why)
}

// write leaves it to the caller to flush the transport.
func (ps *playSocket) write(parts ...[]byte) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if !ps.over.Load() {
		ps.hub.metrics.sentBytes.Add(float64(ps.transport.Write(parts...)))
	}
}

func (ps *playSocket) congested() bool { return ps.transport.Backlog() > maxBacklog }

func (ps *playSocket) goodbye(why *fault.Error) {
	ps.finish(func() {
		ps.hub.metrics.goodbyes.WithLabelValues(why.Code).Inc()
		ps.hub.config.Logger.Debug("a play socket got its goodbye", "code", why.Code, "message", why.Message)
		ps.transport.Write(wire.AppendGoodbye(nil, why.Code, why.Message))
		ps.transport.Flush()
		ps.timer = time.AfterFunc(goodbyeWait, func() { ps.transport.Close(wire.CloseStatus, why.Code) })
	})
}

// finish marks the socket as over, and has only the first caller do lastly.
func (ps *playSocket) finish(lastly func()) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.over.Swap(true) && lastly != nil {
		return
	}
	ps.timer.Stop()
	if lastly != nil {
		lastly()
	}
}

// watch runs when the ticket is due, and then whenever silence might be.
func (ps *playSocket) watch() {
	config := &ps.hub.config
	session := ps.session.Load()
	if session == nil {
		ps.Fault(fault.TicketTimeout.New("no ticket came within %v; send it as soon as the socket opens", config.TicketTimeout))
		return
	}
	quiet := time.Duration(config.Clock.Now()-ps.heard.Load()) * time.Microsecond
	if quiet >= config.SilenceTimeout {
		session.detach(ps)
		// No goodbye, and not its status: either would tell the client not to resume.
		ps.finish(func() {
			ps.hub.metrics.silent.Inc()
			ps.transport.Close(websocket.CloseGoingAway, "link_silent")
		})
		return
	}
	ps.watchAgain(config.SilenceTimeout - quiet)
}

func (ps *playSocket) watchAgain(after time.Duration) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if !ps.over.Load() {
		ps.timer.Reset(after)
	}
}
