package daemon

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

const (
	// reportWait bounds the wait for the directory to hear of a drain.
	reportWait = 5 * time.Second
	// closeWait bounds the wait for closed rooms to end, beyond CloseTimeout: a debugger may hold one.
	closeWait = 5 * time.Second
)

func shuttingDown() *fault.Error {
	return fault.ShuttingDown.New("the server is shutting down; join again to get another")
}

// Hurry makes a drain wait for no match. Players are still saved.
func (s *Server) Hurry() { s.hurry.Raise() }

// drain ends every room, and returns once their saves are stored. life ends if the uplink does.
func (s *Server) drain(life context.Context) error {
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	rooms, limits := s.runningRooms(), &s.config.Limits
	s.config.Logger.Info("draining", "rooms", len(rooms), "players", s.hub.Players())
	if len(rooms) > 0 {
		s.reportDrain(life)
	}
	for _, room := range rooms {
		if room.Status().Match {
			room.Notify(wire.Notice{
				Code: fault.ShuttingDown.Code, Seconds: limits.DrainTimeout.Seconds(),
				Message: "the server is shutting down; this match can still be finished",
			})
		}
		room.Drain(shuttingDown())
	}
	ended := whenDone(&s.playing)
	select {
	case <-ended:
	case <-time.After(limits.DrainTimeout):
	case <-s.hurry:
	case <-life.Done():
	}
	for _, room := range s.runningRooms() {
		room.Close(shuttingDown())
	}
	select {
	case <-ended:
	case <-time.After(limits.CloseTimeout + closeWait):
		s.giveUpOnRooms()
	}
	select {
	case <-whenDone(&s.saving):
		return nil
	case <-time.After(limits.SaveTimeout):
		return fmt.Errorf("the last saves were not stored within %v, so those players go back to their saves before; "+
			"stop game servers before the authserver, or raise --save-timeout", limits.SaveTimeout)
	}
}

// reportDrain waits until the directory knows, or it would send the players
// straight back. A heartbeat has been dealt with when the next one starts.
func (s *Server) reportDrain(life context.Context) {
	ctx, cancel := context.WithTimeout(life, reportWait)
	defer cancel()
	for range 2 {
		s.uplink.Report()
		select {
		case <-s.drainReports:
		case <-ctx.Done():
		}
	}
}

func (s *Server) giveUpOnRooms() {
	for _, room := range s.runningRooms() {
		s.config.Logger.Error("a room does not end, so its last saves stand; a debugger may hold it", "room", room.id)
		go s.retire(room)
	}
}

func whenDone(group *sync.WaitGroup) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	return done
}
