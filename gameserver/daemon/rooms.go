package daemon

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tickhall/tickhall/gameserver/internal/inspect"
	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/relay"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/session"
	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/gameserver/internal/watchdog"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// runningRoom is a room in the server's registry.
type runningRoom struct {
	seat.Room
	id       string
	arena    *motion.Arena
	ledger   *uplink.Ledger
	ticks    *inspect.Ticks
	retired  sync.Once
	hasGodot bool
	// enteredAt is when a player was last at the door, by the server's clock.
	enteredAt atomic.Int64
}

// admit gives the room a player and the ledger their lease, or does neither.
func (r *runningRoom) admit(arrival seat.Arrival, lease *uplink.Lease) (taken bool, err error) {
	taken, lost := r.ledger.Hold(lease, func() bool { return r.Admit(arrival) })
	if lost != nil {
		r.Close(lost)
		return false, lost
	}
	if taken {
		// A late order for an old lease must not end the same account's next stay.
		lease.OnEvict(func(why *fault.Error) { r.ledger.IfHeld(lease, func() { r.Remove(arrival.Account, why) }) })
		if game, isGame := r.Room.(seat.GameRoom); isGame {
			lease.OnGroups(func(groups service.Groups) { r.ledger.IfHeld(lease, func() { game.Regroup(arrival.Account, groups) }) })
		}
	}
	return taken, nil
}

// admit verifies a ticket and takes its player to the door of their room.
func (s *Server) admit(ctx context.Context, ticket session.Ticket, conn *session.Session) error {
	admission, err := s.uplink.Redeem(ctx, ticket.Secret, func(held service.HeldSeat) bool {
		room := s.runningRoom(held.Room)
		if room == nil {
			return false
		}
		game, isGame := room.Room.(seat.GameRoom)
		return isGame && game.Reseat(held.Account, conn, ticket.Versions)
	})
	if admission == nil {
		return err
	}
	defer admission.Lease.Abandon() // does nothing once a room holds it
	if admission.Host {
		conn.SetRates(s.config.Limits.hostRates())
	}
	if admission.Host && admission.Room.Dedicated {
		conn.SpareFromLag()
	}
	player := admission.Player
	arrival := seat.Arrival{
		Conn: conn, Account: player.ID, Character: player.Character, Name: player.Name, Guest: player.Guest, Staff: player.Staff,
		Imported: player.Extras, Spawn: admission.Spawn, Save: admission.Save.Data, Host: admission.Host,
		Versions: ticket.Versions, Groups: admission.Groups, Team: admission.Team, Rating: admission.Rating, PassesLock: admission.PassesLock,
	}
	// No Godot is started for a game that cannot play in it. A room that runs may have an older form of the level.
	if played, known := s.config.Levels.Get(admission.Room.Level); known && s.runningRoom(admission.Room.ID) == nil {
		if err := s.checkVersions(played, ticket.Versions); err != nil {
			return err
		}
	}
	// A room may end just as the player reaches it. Then the ticket starts it anew.
	for range 2 {
		room, err := s.roomFor(admission)
		if err != nil {
			return err
		}
		// Only once the player is in can an empty room be taken for an idle one.
		defer func() { room.enteredAt.Store(s.clock.Now()) }()
		if err := s.checkVersions(room.arena.Level, ticket.Versions); err != nil {
			return err
		}
		if taken, err := room.admit(arrival, admission.Lease); taken || err != nil {
			return err
		}
		s.unlist(room)
	}
	return fault.RoomClosed.New("the room ended as soon as it began; the server's log has the cause")
}

func (s *Server) checkVersions(played *level.Level, stated seat.Versions) error {
	err := motion.CheckVersion(played, stated.Step)
	if err != nil {
		s.config.Logger.Info("a game was refused a level that its add-on cannot play", "level_name", played.Name, "protocol", stated.Protocol, "step_version", stated.Step)
	}
	return err
}

// roomFor returns the room that a ticket names, and starts it if need be.
func (s *Server) roomFor(admission *uplink.Admission) (*runningRoom, error) {
	wanted := admission.Room
	if room := s.runningRoom(wanted.ID); room != nil {
		return room, nil
	}
	if err := checkKeyed(wanted); err != nil {
		return nil, err
	}
	played, known := s.config.Levels.Get(wanted.Level)
	if !known {
		return nil, fault.UnknownLevel.New("the server no longer has the level %q; export it into the folder of --levels", wanted.Level)
	}
	if played.Mode == level.Relay && !admission.Host {
		return nil, fault.RoomClosed.New("the room's host has left")
	}
	// A large level takes a moment to prepare, so that is done with no lock.
	prepared, err := s.prepared.of(played)
	if err != nil {
		return nil, err
	}
	if wanted.Key != "" {
		return s.keyedRoomFor(admission, prepared)
	}
	return s.open(admission, prepared, heldSave{})
}

func (s *Server) open(admission *uplink.Admission, prepared *preparedLevel, held heldSave) (*runningRoom, error) {
	if prepared.arena.Level.Scripted() {
		return s.scriptedRoomFor(admission, prepared, held)
	}
	return s.register(admission, prepared, held)
}

// register starts a room and lists it, unless it runs already.
func (s *Server) register(admission *uplink.Admission, prepared *preparedLevel, held heldSave) (*runningRoom, error) {
	wanted := admission.Room
	s.mu.Lock()
	defer s.mu.Unlock()
	switch limit := s.config.Limits.MaxRooms; {
	case s.rooms[wanted.ID] != nil:
	case s.draining:
		return nil, shuttingDown()
	case len(s.rooms) >= limit:
		return nil, fault.Unavailable.New("the server is at its limit of %d rooms; try again shortly", limit)
	default:
		s.rooms[wanted.ID] = s.startRoom(admission, prepared, held)
	}
	return s.rooms[wanted.ID], nil
}

// startRoom is called with s.mu held.
func (s *Server) startRoom(admission *uplink.Admission, prepared *preparedLevel, held heldSave) *runningRoom {
	wanted, arena := admission.Room, prepared.arena
	capacity := arena.Level.Settings.Capacity
	if wanted.Capacity > 0 {
		capacity = min(capacity, wanted.Capacity)
	}
	ticks, dog := &inspect.Ticks{}, watchdog.New(s.config.Limits.StuckTimeout)
	room := &runningRoom{id: wanted.ID, arena: arena, ticks: ticks, hasGodot: arena.Level.Scripted()}
	if room.ledger = held.ledger; room.ledger == nil {
		room.ledger = s.uplink.NewLedger(func(why *fault.Error) { room.Close(why) })
	}
	room.Room = prepared.newRoom(wanted, seat.Setup{
		ID: wanted.ID, Code: wanted.Code, Settings: wanted.Settings, Capacity: capacity,
		Trusted: wanted.Trusted, Key: wanted.Key, Save: held.record, Match: wanted.Match,
		Level: arena.Level, Arena: arena, Limits: s.config.Limits.forRoom(), Boards: s.boards.in(s.config.Levels.All()),
		Now: s.clock.Now, Ledger: room.ledger, Transfer: room.ledger.Transfer, Changed: s.uplink.Report,
		Records: room.ledger, Authserver: s.config.Authserver,
		Ticked:   s.afterTick(ticks),
		Watchdog: dog,
		Log:      s.config.Logger,
	})
	s.playing.Add(1)
	s.saving.Add(1)
	go func() {
		defer s.retire(room)
		room.Run()
	}()
	s.uplink.Report()
	return room
}

// newRoom returns a relay, which runs no game code, or else a room of the game.
func (p *preparedLevel) newRoom(wanted service.Room, setup seat.Setup) seat.Room {
	if setup.Level.Mode != level.Relay {
		return p.newGameRoom(setup)
	}
	setup.Name, setup.Dedicated = wanted.Name, wanted.Dedicated
	return relay.New(setup)
}

// retire forgets a room that has ended, and waits for its last saves.
func (s *Server) retire(room *runningRoom) {
	room.retired.Do(func() {
		s.unlist(room)
		s.playing.Done()
		defer s.saving.Done()
		// The ledger logs its own failure, and gives up when the uplink stops.
		_ = room.ledger.Close(context.Background())
	})
}

func (s *Server) unlist(room *runningRoom) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rooms[room.id] == room {
		delete(s.rooms, room.id)
		s.uplink.Report()
	}
}

// runningRoom returns nil if no room has that id.
func (s *Server) runningRoom(id string) *runningRoom {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.rooms[id]
}

func (s *Server) runningRooms() []*runningRoom {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.rooms))
}
