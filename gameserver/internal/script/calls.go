package script

import (
	"fmt"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Tell queues a note for Godot, which goes out before the next call. Until then it
// keeps args, so do not change them. A *Player or an *Entity goes as its id, and nil as zero.
func (s *Session) Tell(name string, args ...any) { s.conn.queue(name, 0, withIDs(args)) }

// Call is Tell that waits for the handler's result, and serves Godot's own calls meanwhile.
func (s *Session) Call(name string, args ...any) variant.Raw {
	// A note may lead to this call. Served after it, the rest of its packet would overwrite newer changes.
	s.serveNotes()
	if now := s.Room.Now(); !now.Equal(s.toldAt) {
		s.toldAt = now
		s.Tell("time", now.UnixMicro())
	}
	s.conn.queue(name, 1, withIDs(args))
	s.depth++
	defer func() {
		// Godot has settled all that it began by the time that the outermost call returns.
		if s.depth--; s.depth == 0 {
			clear(s.undos)
		}
	}()
	for {
		messages, err := s.conn.exchange()
		if err != nil {
			s.fail(err)
		}
		last := messages[len(messages)-1]
		s.notes = messages[:len(messages)-1]
		s.serveNotes()
		if last.name == returned {
			return last.value
		}
		s.serve(last)
	}
}

func (s *Session) serveNotes() {
	for len(s.notes) > 0 {
		note := s.notes[0]
		s.notes = s.notes[1:]
		s.serve(note)
	}
}

// Ask is [Session.Call] with the result decoded.
func Ask[T any](s *Session, name string, args ...any) (result T) {
	if err := variant.Unmarshal(s.Call(name, args...), &result); err != nil {
		s.fail(fmt.Errorf("the answer to %q: %w", name, err))
	}
	return result
}

// Resume ends a script's wait in the runtime's wait_for, whose note began with the ticket.
// The script gets a TickhallResult: the value, or the code and message of a [gameserver.Fail] or a fault.
func (s *Session) Resume(ticket int64, value any, err error) {
	s.Call("resume", ticket, failureOf(err), value)
}

func (s *Session) serve(m message) {
	handle, found := s.handlers[m.name]
	if !found {
		s.fail(fmt.Errorf("the add-on sent %q, which this server does not know; use the add-on of the server's version", m.name))
	}
	outer := s.serving
	s.serving = m.number
	result, err := handle(m.value)
	s.serving = outer
	switch {
	case m.number == 0 && err != nil:
		s.Room.Log().Error("the script gave an order that cannot be carried out", "order", m.name, "error", err)
	case err != nil:
		s.conn.queue(failed, 0, err.Error())
	case m.number != 0:
		s.conn.queue(returned, 0, result)
	}
}

func withIDs(args []any) []any {
	for i, arg := range args {
		switch typed := arg.(type) {
		case *gameserver.Player:
			args[i] = int64(0)
			if typed != nil {
				args[i] = typed.ID()
			}
		case *gameserver.Entity:
			args[i] = int64(0)
			if typed != nil {
				args[i] = typed.ID()
			}
		}
	}
	return args
}
