package session

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/network/socket"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Session is one player's stay, over any number of sockets. It is a seat.Conn.
type Session struct {
	hub     *Hub
	token   string
	latency atomic.Int64
	// stopAdmitting tells Config.Admit that the client is gone.
	stopAdmitting context.CancelFunc

	mu      sync.Mutex
	rates   Rates
	limiter *socket.Limiter
	// socket is nil during the grace, and after the end.
	socket *playSocket
	grace  *time.Timer
	// seated is set by the first Welcome. welcomed is cleared while the room owes another.
	seated, welcomed, ended bool
	spared                  bool

	inbox  inbox
	outbox outbox
	window window
}

var _ seat.Conn = (*Session)(nil)

// open starts a session for a ticket, and has it verified off the socket's reader.
func (h *Hub) open(ps *playSocket, ticket Ticket) *fault.Error {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Session{hub: h, token: rand.Text(), stopAdmitting: cancel, rates: h.config.Rates, socket: ps}
	if why := h.add(s); why != nil {
		cancel()
		return why
	}
	ps.carry(s)
	h.working.Go(func() {
		defer cancel()
		err := h.config.Admit(ctx, ticket, s)
		if err == nil {
			return
		}
		if _, named := errors.AsType[*fault.Error](err); !named && ctx.Err() == nil {
			h.config.Logger.Error("a player could not be admitted", "error", err)
		}
		s.End(fault.From(err))
	})
	return nil
}

// SetRates gives this client other rates than the hub's. Call it before Welcome.
func (s *Session) SetRates(rates Rates) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rates = rates
}

// SpareFromLag keeps serve --link from delaying this client, which stands for a part of the server.
func (s *Session) SpareFromLag() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spared = true; s.socket != nil {
		lag.Spare(s.socket.conn)
	}
}

// Welcome implements seat.Conn.
func (s *Session) Welcome(welcome wire.Welcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seated, s.welcomed = true, true
	if s.socket == nil {
		return
	}
	welcome.Server, welcome.Resume, welcome.Received = s.hub.config.Clock.Name, s.token, s.inbox.received
	welcome.MaxMessage, welcome.Grace = s.rates.MaxMessage, s.hub.config.Grace.Seconds()
	welcome.ByteRate, welcome.ByteBurst = s.rates.Bytes, s.rates.limits().ByteBurst()
	s.inbox.acknowledged, s.inbox.ready = s.inbox.received, false
	s.window = window{newest: welcome.Tick}
	if s.limiter == nil {
		s.limiter = socket.NewLimiter(s.rates.limits())
	}
	s.socket.transport.SetLimiter(s.limiter)
	// A room that is woken for each input cannot wait for a batch.
	if s.inbox.wake == nil {
		s.socket.transport.Batch(s.hub.config.BatchFrom)
	}
	s.socket.write(wire.AppendWelcome(nil, welcome))
	s.socket.transport.Flush()
}

// Latency implements seat.Conn.
func (s *Session) Latency() time.Duration { return time.Duration(s.latency.Load()) }

func (s *Session) noteLatency(latency time.Duration) {
	if latency > 0 {
		s.latency.Store(int64(latency))
		s.hub.metrics.latency.Observe(latency.Seconds())
	}
}

// resume moves the session to a new socket. A refusal leaves the session as it was.
func (s *Session) resume(ps *playSocket, received, at int64) *fault.Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ended {
		return resumeFailed()
	}
	if why := s.outbox.rewind(received); why != nil {
		return why
	}
	if s.socket != nil {
		s.socket.goodbye(fault.Replaced.New("a newer socket resumed this session"))
	}
	s.stopGrace()
	if s.socket = ps; s.spared {
		lag.Spare(ps.conn)
	}
	ps.carry(s)
	s.hub.metrics.resumes.Inc()
	// If the room still owes a Welcome, that one serves the new socket.
	if s.welcomed {
		s.welcomed = false
		s.inbox.add(seat.Input{Kind: seat.Resumed, At: at})
	}
	return nil
}

// detach starts the grace, if ps is still the session's socket.
func (s *Session) detach(ps *playSocket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket != ps {
		return
	}
	s.socket = nil
	if !s.seated {
		s.giveUp(resumeFailed())
		return
	}
	var grace *time.Timer
	grace = time.AfterFunc(s.hub.config.Grace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.grace == grace {
			s.giveUp(resumeFailed())
		}
	})
	s.grace = grace
}

func (s *Session) stopGrace() {
	if s.grace != nil {
		s.grace.Stop()
		s.grace = nil
	}
}

// End implements seat.Conn.
func (s *Session) End(why *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failUntaken(why)
	for s.streaming() && s.outbox.hasUnsent() {
		s.writeFrame(nil, true)
	}
	s.end(why)
	s.inbox.discard()
}

// cut ends the session from outside its room, which learns of it as Gone.
func (s *Session) cut(why *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.giveUp(why)
}

// cutSocket is cut, unless another socket has taken the place of ps.
func (s *Session) cutSocket(ps *playSocket, why *fault.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.socket == ps {
		s.giveUp(why)
	}
}

func (s *Session) giveUp(why *fault.Error) {
	if !s.ended {
		s.inbox.add(seat.Input{Kind: seat.Gone, At: s.hub.config.Clock.Now()})
		s.end(why)
	}
}

func (s *Session) end(why *fault.Error) {
	if s.ended {
		return
	}
	s.ended = true
	s.stopAdmitting()
	s.stopGrace()
	// "moved" is of no use without the note before it, so whoever missed that joins again.
	toldOnResume := why
	if !s.seated || fault.Moved.Is(why) || fault.Left.Is(why) || fault.ResumeFailed.Is(why) {
		toldOnResume = nil
	}
	s.hub.remove(s.token, toldOnResume)
	if s.socket != nil {
		if !s.welcomed && s.seated && fault.Moved.Is(why) {
			why = resumeFailed()
		}
		if s.welcomed {
			// The last ACK tells the client which of its messages never arrived.
			s.writeFrame(nil, false)
		}
		s.socket.goodbye(why)
	}
	s.socket, s.outbox = nil, outbox{}
}

// streaming reports whether there is a socket that has had its WELCOME.
func (s *Session) streaming() bool { return s.socket != nil && s.welcomed }
