package script

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// versionPart holds the version of the script's parts. It is apart from the version of
// Go rules, so that a level with no script takes a save that a script has upgraded.
const versionPart = "@script_version"

// reservedParts are not in a script's player.save. Those of the stock rules change all the time.
var reservedParts = []string{"stats", "place", "cooldowns", "pickups", versionPart}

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
	s.Room.OnSave(func(p *gameserver.Player) {
		if now := s.Room.Now(); s.seated[p] != nil && !now.Equal(flushedAt) {
			flushedAt = now
			s.Call("save")
		}
	})
	s.Serve("store_saves", func(ticket int64) { s.Room.Save(func() { s.Resume(ticket, nil, nil) }) })
}

func (s *Session) lendSave(p *gameserver.Player) (lentSave, error) {
	seated := &seatedPlayer{save: gameserver.EncodedSave(p), told: map[string][]byte{}}
	lent := lentSave{Parts: map[string][]byte{}, Limit: s.config.Limits.MaxSave - headroom}
	for _, key := range seated.save.Keys() {
		part, err := seated.save.Get(key)
		if err == nil && key == versionPart {
			err = variant.Unmarshal(part, &lent.Version)
		}
		switch {
		case err != nil:
			return lent, fmt.Errorf("the part %q of account %d's save: %w", key, p.Account(), err)
		case slices.Contains(reservedParts, key):
			lent.Limit -= len(part)
		default:
			lent.Parts[key] = part
		}
	}
	for _, key := range seated.sharedKeys() {
		seated.told[key], lent.IsShared = lent.Parts[key], true
	}
	s.seated[p] = seated
	seated.save.OnOpen(func(key string) {
		if s.seated[p] != nil && !slices.Contains(reservedParts, key) {
			s.Tell("share_save", p)
		}
	})
	return lent, nil
}

func (seated *seatedPlayer) sharedKeys() []string {
	return slices.DeleteFunc(seated.save.OpenKeys(), func(key string) bool { return slices.Contains(reservedParts, key) })
}

func (s *Session) setPart(p *gameserver.Player, key string, part gameserver.Raw) error {
	seated := s.seated[p]
	if err := seated.save.Set(key, part); err != nil {
		return fmt.Errorf("save.%s does not fit the type that the Go rules give it: %w", key, err)
	}
	var err error
	if slices.Contains(seated.save.OpenKeys(), key) {
		seated.told[key], err = seated.save.Get(key)
	}
	return err
}

// changedParts returns what Go rules did to the save since Godot last asked.
func (s *Session) changedParts(p *gameserver.Player) (map[string][]byte, error) {
	seated, changed := s.seated[p], map[string][]byte{}
	for _, key := range seated.sharedKeys() {
		part, err := seated.save.Get(key)
		if err != nil {
			return nil, fmt.Errorf("the Go rules' part %q of the save: %w", key, err)
		}
		if !bytes.Equal(part, seated.told[key]) {
			seated.told[key], changed[key] = part, part
		}
	}
	return changed, nil
}
