package daemon

import (
	"context"
	"strings"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/uplink"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// roomSaveWait outlasts the lease of a server that was killed while it ran the room.
const roomSaveWait = 20 * time.Second

// heldSave is a keyed room's save, and the ledger that holds its lease for the room that is about to start.
type heldSave struct {
	record service.Record
	ledger *uplink.Ledger
}

// checkKeyed keeps a keyed room from running as an ordinary one, with no save and no check of its visitors.
func checkKeyed(wanted service.Room) error {
	if wanted.Key == "" && strings.HasPrefix(wanted.ID, service.KeyedRoomPrefix) {
		return service.ErrNoKeyedRooms
	}
	return nil
}

// keyedRoomFor takes the lease on the room's save and then starts the room, once for all who arrive meanwhile.
// The lease ends with the room's last write, so two rooms of one key never run on the same save.
func (s *Server) keyedRoomFor(admission *uplink.Admission, prepared *preparedLevel) (*runningRoom, error) {
	wanted := admission.Room
	started, err, _ := s.starting.Do("save of "+wanted.ID, func() (any, error) {
		room := s.runningRoom(wanted.ID)
		if room != nil {
			return room, nil
		}
		settled := make(chan struct{})
		defer close(settled)
		held := heldSave{ledger: s.uplink.NewLedger(func(why *fault.Error) {
			if <-settled; room != nil {
				room.Close(why)
			}
		})}
		err := held.take(wanted)
		if err == nil {
			room, err = s.open(admission, prepared, held)
		}
		if room == nil {
			// It has nothing to store, and gives up when the uplink stops.
			go func() { _ = held.ledger.Close(context.Background()) }()
		}
		return room, err
	})
	room, _ := started.(*runningRoom)
	return room, err
}

func (h *heldSave) take(wanted service.Room) error {
	// Others may wait for the same room, so the first player's leaving does not end this.
	ctx, cancel := context.WithTimeout(context.Background(), roomSaveWait)
	defer cancel()
	taken := make(chan error, 1)
	h.ledger.TakeRecords(ctx, []string{service.RoomSaveKey(wanted.Level, wanted.Key)}, func(records []service.Record, err error) {
		if err == nil {
			h.record = records[0]
		}
		taken <- err
	})
	err := <-taken
	if fault.RecordBusy.Is(err) {
		return fault.SaveBusy.New("the server that last ran this room has not yet stored its save; join again shortly").After(time.Second)
	}
	return err
}
