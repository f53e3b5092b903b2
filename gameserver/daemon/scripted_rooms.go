package daemon

import (
	"context"
	"sync"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/engine"
	"github.com/tickhall/tickhall/gameserver/internal/script"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/gameserver/internal/watchdog"
	"github.com/tickhall/tickhall/internal/protocol/fault"
)

// openingGrace is how much longer than a tick a scene may take to enter the tree. A large one is slow, and not stuck.
const openingGrace = 15 * time.Second

// scriptedRoomFor starts Godot and then the room, once for all who arrive meanwhile.
func (s *Server) scriptedRoomFor(admission *uplink.Admission, prepared *preparedLevel, held heldSave) (*runningRoom, error) {
	started, err, _ := s.starting.Do(admission.Room.ID, func() (any, error) {
		if room := s.runningRoom(admission.Room.ID); room != nil {
			return room, nil
		}
		process, err := s.startGodot(admission.Room.ID, prepared)
		if err != nil {
			return nil, err
		}
		room, err := s.register(admission, s.withScripts(prepared, process), held)
		// The level may have lost its scripts meanwhile, and another player started the room.
		if err != nil || !room.hasGodot {
			process.Close()
		}
		return room, err
	})
	room, _ := started.(*runningRoom)
	return room, err
}

func (s *Server) startGodot(id string, prepared *preparedLevel) (*engine.Process, error) {
	if !s.takeGodotSlot() {
		return nil, fault.Unavailable.New("the server is at its limit of %d scripted rooms; try again shortly", cap(s.godotSlots))
	}
	played := prepared.arena.Level
	// Others may wait for the same room, so the first player's leaving does not end this.
	process, err := s.godots.Start(context.Background(), engine.Room{ID: id, Level: played.Name, Scene: played.Scene, Fingerprint: played.Fingerprint})
	if err == nil {
		go func() {
			<-process.Done()
			<-s.godotSlots
		}()
		return process, nil
	}
	<-s.godotSlots
	s.godots.Complain("a room could not start", err, "room", id, "level_name", played.Name)
	// A server with a pack is public, and its paths and scripts are none of the players' business.
	if s.godots.HasPack() {
		return nil, fault.RoomNotStarted.New("the server cannot run the scripts of the level %q; its log has the cause", played.Name)
	}
	return nil, fault.RoomNotStarted.New("the server cannot run the scripts of the level %q: %v", played.Name, err)
}

// takeGodotSlot closes an empty room if it must. An account is in one room at a time, so it cannot hold more than one slot.
func (s *Server) takeGodotSlot() bool {
	select {
	case s.godotSlots <- struct{}{}:
		return true
	default:
	}
	var longestEmpty *runningRoom
	for _, room := range s.runningRooms() {
		if room.hasGodot && room.isIdle() && (longestEmpty == nil || room.enteredAt.Load() < longestEmpty.enteredAt.Load()) {
			longestEmpty = room
		}
	}
	// A room that has just ended may not have given its slot back yet.
	wait := time.Second
	if longestEmpty != nil {
		wait = closeWait
		s.unlist(longestEmpty)
		longestEmpty.Close(fault.Unavailable.New("the room was empty, and made way for another; join again"))
	}
	select {
	case s.godotSlots <- struct{}{}:
		return true
	case <-time.After(wait):
		return false
	}
}

// godotsAreBusy reports whether a new scripted room would be refused.
func (s *Server) godotsAreBusy(rooms []*runningRoom) bool {
	busy := 0
	for _, room := range rooms {
		if room.hasGodot && !room.isIdle() {
			busy++
		}
	}
	return busy >= cap(s.godotSlots)
}

// isIdle reports that the room has nobody, after someone has been at its door.
func (r *runningRoom) isIdle() bool { return r.enteredAt.Load() != 0 && r.ledger.IsEmpty() }

// withScripts returns the level as one room plays it: the game's rules in Go, and then the scene's scripts in process.
func (s *Server) withScripts(prepared *preparedLevel, process *engine.Process) *preparedLevel {
	return &preparedLevel{arena: prepared.arena, newGameRoom: func(setup seat.Setup) seat.GameRoom {
		setup.Watchdog.Follow(watchdog.Child{Paused: process.Paused, Where: process.Where, Kill: process.Close})
		game := func(room *gameserver.Room) {
			if s.config.Game != nil {
				s.config.Game(room)
			}
			resume := sync.OnceFunc(setup.Watchdog.Pause())
			defer resume()
			defer time.AfterFunc(openingGrace, resume).Stop()
			script.Run(room, script.Config{Conn: process.Conn, Limits: setup.Limits, Lost: func(cause error) *fault.Error {
				return lostGodot(room, process, cause)
			}})
		}
		return scriptedRoom{gameserver.NewRoomFactory(game, prepared.arena)(setup), process}
	}}
}

func lostGodot(room *gameserver.Room, process *engine.Process, cause error) *fault.Error {
	if !process.WasClosed() {
		if ended := process.Err(); ended != nil {
			cause = ended
		}
		room.Log().Error("the room's Godot failed, so the room was ended: " + cause.Error())
	}
	return fault.RoomCrashed.New("the room's scripts stopped; your last save stands")
}

// scriptedRoom ends its Godot when it ends.
type scriptedRoom struct {
	seat.GameRoom
	process *engine.Process
}

func (r scriptedRoom) Run() {
	defer r.process.Close()
	r.GameRoom.Run()
}
