package script

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// versionPart holds the version of the script's parts. It is apart from the version of
// Go rules, so that a level with no script takes a save that a script has upgraded.
const versionPart = "@script_version"

// reservedParts are not in a script's player.save. Those of the stock rules change all the time.
var reservedParts = []string{"stats", "place", "cooldowns", "pickups", versionPart}

// reservedRoomParts are those of the stock rules in a room's own save.
var reservedRoomParts = []string{"@doors", "@pickups"}

// headroom is the bytes of a save that are kept for its frame, and for reserved parts to grow.
const headroom = 1 << 10

// lentSave is a save as Godot gets it.
type lentSave struct {
	// Parts are sent as bytes, which Godot decodes only if a script reads the save.
	Parts   map[string][]byte
	Version int64
	// Limit is the most bytes that the parts may have.
	Limit int
	// IsShared says that Go rules have one of the parts open.
	IsShared bool
}

// addSaves keeps Go's copy of each save current, so that a lost Godot takes none with it.
func addSaves(s *Session) {
	s.opening["reserved_parts"] = reservedParts
	s.Serve("save_part", s.setPart)
	s.Serve("shared_parts", s.changedParts)
	s.Serve("save_version", func(p *gameserver.Player, version gameserver.Raw) error {
		return gameserver.EncodedSave(p).Set(versionPart, version)
	})
	var flushedAt time.Time
	flush := func() {
		if now := s.Room.Now(); !now.Equal(flushedAt) {
			flushedAt = now
			s.Call("save")
		}
	}
	s.Room.OnSave(func(p *gameserver.Player) {
		if s.seated[p] != nil {
			flush()
		}
	})
	s.roomSave = &sharedSave{save: gameserver.EncodedRoomSave(s.Room, flush), reserved: reservedRoomParts}
	lent, err := s.lend(s.roomSave, func() { s.Tell("share_room_save") })
	if err != nil {
		s.fail(fmt.Errorf("the room's save: %w", err))
	}
	s.opening["save"], s.opening["reserved_room_parts"] = lent, reservedRoomParts
	s.Serve("store_saves", func(ticket int64) { s.Room.Save(func() { s.Resume(ticket, nil, nil) }) })
}

// sharedSave is a save that Godot knows: the room's, or a player's from their admission until they leave.
type sharedSave struct {
	save     savefile.Parts
	reserved []string
	// told holds the parts that Go rules have open, as they were when Godot last had them.
	told map[string][]byte
}

func (s *Session) lendSave(p *gameserver.Player) (lentSave, error) {
	shared := &sharedSave{save: gameserver.EncodedSave(p), reserved: reservedParts}
	lent, err := s.lend(shared, func() {
		if s.seated[p] != nil {
			s.Tell("share_save", p)
		}
	})
	if err != nil {
		return lent, fmt.Errorf("account %d's save: %w", p.Account(), err)
	}
	s.seated[p] = shared
	return lent, nil
}

// lend calls onShared when Go rules open a part that scripts see.
func (s *Session) lend(shared *sharedSave, onShared func()) (lentSave, error) {
	lent := lentSave{Parts: map[string][]byte{}, Limit: s.config.Limits.MaxSave - headroom}
	for _, key := range shared.save.Keys() {
		part, err := shared.save.Get(key)
		isReserved := slices.Contains(shared.reserved, key)
		if err == nil && isReserved && key == versionPart {
			err = variant.Unmarshal(part, &lent.Version)
		}
		switch {
		case err != nil:
			return lent, fmt.Errorf("the part %q: %w", key, err)
		case isReserved:
			lent.Limit -= len(part)
		default:
			lent.Parts[key] = part
		}
	}
	shared.told = map[string][]byte{}
	for _, key := range shared.openKeys() {
		shared.told[key], lent.IsShared = lent.Parts[key], true
	}
	shared.save.OnOpen(func(key string) {
		if !slices.Contains(shared.reserved, key) {
			onShared()
		}
	})
	return lent, nil
}

func (shared *sharedSave) openKeys() []string {
	return slices.DeleteFunc(shared.save.OpenKeys(), func(key string) bool { return slices.Contains(shared.reserved, key) })
}

// saveOf takes a player's id, or zero for the room.
func (s *Session) saveOf(id int64) (*sharedSave, error) {
	if id == 0 {
		return s.roomSave, nil
	}
	if shared := s.seated[s.player(id)]; shared != nil {
		return shared, nil
	}
	return nil, errPlayerLeft
}

func (s *Session) setPart(id int64, key string, part gameserver.Raw) error {
	shared, err := s.saveOf(id)
	if err != nil {
		return err
	}
	if err := shared.save.Set(key, part); err != nil {
		return fmt.Errorf("save.%s does not fit the type that the Go rules give it: %w", key, err)
	}
	if slices.Contains(shared.save.OpenKeys(), key) {
		shared.told[key], err = shared.save.Get(key)
	}
	return err
}

// changedParts returns what Go rules did to the save since Godot last asked.
func (s *Session) changedParts(id int64) (map[string][]byte, error) {
	shared, err := s.saveOf(id)
	if err != nil {
		return nil, err
	}
	changed := map[string][]byte{}
	for _, key := range shared.openKeys() {
		part, err := shared.save.Get(key)
		if err != nil {
			return nil, fmt.Errorf("the Go rules' part %q of the save: %w", key, err)
		}
		if !bytes.Equal(part, shared.told[key]) {
			shared.told[key], changed[key] = part, part
		}
	}
	return changed, nil
}
