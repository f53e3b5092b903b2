package gameserver

import (
	"bytes"
	"fmt"
	"log/slog"
	"reflect"

	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Key returns the key by which players reach this room, or "" if it has none.
// Any client can ask for any key, so refuse visitors in [Room.OnAdmit].
func (r *Room) Key() string { return r.setup.Key }

// RoomSaved is [Saved] for the room's own save, which is stored together with those
// of its players. It is there again when a room of the same level and [Room.Key] opens.
// In a room with no key, it is gone when the room closes.
//
//	farm := gameserver.RoomSaved(room, "farm", Farm{Plots: 4})
//
// Nothing is stored while every part still equals its fresh, so set what is random after the
// call. A stored part that does not fit T is left as it is, and the room ends with "save_unreadable".
func RoomSaved[T any](r *Room, key string, fresh T) *T {
	save := r.ownSave()
	if part, found := openedPart[T](&save.playerSave, key); found {
		return part
	}
	part, initial, err := decodePart(&save.playerSave, key, fresh)
	if err != nil {
		panic(r.unreadable(fmt.Errorf("the part %q: %w", key, err)))
	}
	save.keepOpen(key, part, initial)
	return part
}

// EncodedRoomSave is [EncodedSave] for the room's own save. Update is called before each time that it is taken.
// A game cannot use it, so it is not part of the compatibility promise.
func EncodedRoomSave(r *Room, update func()) savefile.Parts {
	r.ownSave().update = update
	return &r.save.playerSave
}

// roomSave has parts as a player's save has. They are stored as one record, with no file around them.
type roomSave struct {
	playerSave
	record service.Record
	update func()
	warned bool
}

func (r *Room) ownSave() *roomSave {
	if r.save != nil {
		return r.save
	}
	save := &roomSave{record: r.setup.Save, playerSave: playerSave{
		file: savefile.File{Parts: map[string]Raw{}}, open: map[string]any{}, fresh: map[string]Raw{},
	}}
	if len(save.record.Value) > 0 {
		if err := variant.Unmarshal(save.record.Value, &save.file.Parts); err != nil {
			panic(r.unreadable(err))
		}
	}
	r.save = save
	return save
}

func (r *Room) unreadable(cause error) *fault.Error {
	r.Log().Error("the room's save cannot be read, so it was left as it is", "key", r.Key(), "error", cause)
	return fault.SaveUnreadable.New("this room's save cannot be read by this server, and was left as it is; tell the game's operator")
}

// noteOpened takes the empty containers that a script made as the room opened for what it starts from.
func (s *roomSave) noteOpened() {
	if s == nil || len(s.record.Value) > 0 {
		return
	}
	for key, part := range s.file.Parts {
		var value any
		if s.open[key] != nil || variant.Unmarshal(part, &value) != nil {
			continue
		}
		if is := reflect.ValueOf(value); (is.Kind() == reflect.Map || is.Kind() == reflect.Slice) && is.Len() == 0 {
			s.fresh[key] = part
		}
	}
}

func (s *roomSave) isUntouched() bool {
	for key, part := range s.file.Parts {
		if !bytes.Equal(part, s.fresh[key]) {
			return false
		}
	}
	return true
}

// encodeRoomSave brings the parts up to date, and holds them against the limits.
func (r *Room) encodeRoomSave() []byte {
	content, err := r.save.encode(r, slog.String("key", r.Key()))
	if err != nil {
		// Writing the players' saves without it could keep half of a trade.
		panic(fmt.Sprintf("gameserver: the room's save cannot be written: %v", err))
	}
	if limit := r.setup.Limits.MaxSave; r.save.size.note(content, limit) {
		log := r.Log().With("key", r.Key(), "bytes", len(content), "limit", limit, "largest_part", r.save.file.LargestPart())
		if r.save.size.class == nearLimit {
			log.Warn("the room's save is near its limit; keep less in it, or raise --max-save")
		} else {
			log.Error("the room's save is over its limit of size or nesting, so its players' messages are restricted; trim it, or raise --max-save")
		}
	}
	return content
}

// takeRoomSave puts the room's own save into the batch, if it has changed.
func (r *Room) takeRoomSave() (size int) {
	s := r.save
	if s == nil || r.Key() == "" && (s.warned || len(s.open)+len(s.file.Parts) == 0) {
		return 0
	}
	if s.update != nil {
		s.update()
	}
	content := r.encodeRoomSave()
	// Clients can ask for endless keys, so a room stores nothing until it is of use to somebody.
	isWanted := r.wasEntered || !r.batch.IsEmpty()
	switch {
	case bytes.Equal(content, s.last), len(s.record.Value) == 0 && (!isWanted || s.isUntouched()):
		return len(content)
	case r.Key() == "":
		s.warned = true
		r.Log().Warn("the rules changed the room's save, which is not kept, since the room has no key; join it with one, or refuse those who come without")
		return len(content)
	}
	s.last = content
	var value []byte
	if len(s.file.Parts) > 0 {
		value, _ = variant.Marshal(s.file.Parts) // They were encoded just above.
	}
	if !bytes.Equal(value, s.record.Value) {
		s.record.Value, s.record.Version = value, s.record.Version+1
		r.putRecord(s.record)
	}
	return len(content)
}
