package session

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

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

// line is one socket, before and while it carries a session.
type line struct {
	hub     *Hub
	socket  *socket.Socket
	session atomic.Pointer[Session]
	// heard is the server time of the last frame.
	heard atomic.Int64
	// over is set once the line takes and sends no more records.
	over atomic.Bool

	mu sync.Mutex
	// timer waits for the ticket, then for silence, then for the client to close.
	timer *time.Timer
	pongs pongs
}

func newLine(hub *Hub, conn net.Conn) *line {
	l := &line{hub: hub, socket: socket.New(conn, hub.config.Rates.beforeWelcome())}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.timer = time.AfterFunc(hub.config.TicketTimeout, l.watch)
	return l
}

// carry binds the line to a session, and starts to watch for silence.
func (l *line) carry(session *Session) {
	l.session.Store(session)
	l.watchAgain(l.hub.config.SilenceTimeout)
}

func (l *line) serve() {
	l.socket.Serve(l)
	l.finish(nil)
	if session := l.session.Load(); session != nil {
		session.detach(l)
	}
}

// Frame implements socket.Handler.
func (l *line) Frame(frame []byte, now time.Time) {
	at := l.hub.config.Clock.at(now)
	l.heard.Store(at)
	l.hub.metrics.receivedBytes.Add(float64(len(frame)))
	var record wire.ClientRecord
	for inputs := 0; !l.over.Load(); {
		var err error
		if frame, err = wire.DecodeClient(frame, &record); err != nil {
			l.Fault(fault.From(err))
			return
		}
		var why *fault.Error
		if record.Type == wire.ClientMove || record.Type == wire.ClientMessage {
			// The socket has charged for the frame, which pays for its first input.
			if inputs++; inputs > 1 {
				why = l.socket.Charge(now)
			}
		}
		if why == nil {
			why = l.take(&record, at)
		}
		if why != nil {
			l.Fault(why)
		}
		if len(frame) == 0 {
			return
		}
	}
}

func (l *line) take(record *wire.ClientRecord, at int64) *fault.Error {
	session := l.session.Load()
	switch {
	case record.Type == wire.ClientPing:
		l.holdPong(record.PingID, at)
		if session != nil {
			session.noteLatency(time.Duration(record.LatencyMS) * time.Millisecond)
		}
		return nil
	case session != nil:
		return session.receive(l, record, at)
	case record.Type == wire.ClientTicket:
		return l.hub.open(l, Ticket{string(record.Secret), record.StepVersion})
	case record.Type == wire.ClientResume:
		found, why := l.hub.find(string(record.Secret))
		if why != nil {
			return why
		}
		return found.resume(l, record.Received, at)
	default:
		return fault.BadFrame.New("a record of type %d came before the ticket", record.Type)
	}
}

// Fault implements socket.Handler. It ends the session too, if the line still carries one.
func (l *line) Fault(why *fault.Error) {
	if session := l.session.Load(); session != nil && !l.over.Load() {
		session.cutLine(l, why)
	}
	l.goodbye(why)
}

func (l *line) write(parts ...[]byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.over.Load() {
		l.hub.metrics.sentBytes.Add(float64(l.socket.Write(parts...)))
	}
}

func (l *line) congested() bool { return l.socket.Backlog() > maxBacklog }

func (l *line) goodbye(why *fault.Error) {
	l.finish(func() {
		l.hub.metrics.goodbyes.WithLabelValues(why.Code).Inc()
		l.hub.config.Logger.Debug("a play socket got its goodbye", "code", why.Code, "message", why.Message)
		l.socket.Write(wire.AppendGoodbye(nil, why.Code, why.Message))
		l.timer = time.AfterFunc(goodbyeWait, func() { l.socket.Close(wire.CloseStatus, why.Code) })
	})
}

// finish marks the line as over, and has only the first caller do lastly.
func (l *line) finish(lastly func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.over.Swap(true) && lastly != nil {
		return
	}
	l.timer.Stop()
	l.pongs.stop()
	if lastly != nil {
		lastly()
	}
}

// watch runs when the ticket is due, and then whenever silence might be.
func (l *line) watch() {
	config := &l.hub.config
	session := l.session.Load()
	if session == nil {
		l.Fault(fault.TicketTimeout.New("no ticket came within %v; send it as soon as the socket opens", config.TicketTimeout))
		return
	}
	quiet := time.Duration(config.Clock.Now()-l.heard.Load()) * time.Microsecond
	if quiet >= config.SilenceTimeout {
		session.detach(l)
		// No goodbye, and not its status: either would tell the client not to resume.
		l.finish(func() {
			l.hub.metrics.silent.Inc()
			l.socket.Close(websocket.CloseGoingAway, "link_silent")
		})
		return
	}
	l.watchAgain(config.SilenceTimeout - quiet)
}

func (l *line) watchAgain(after time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.over.Load() {
		l.timer.Reset(after)
	}
}
