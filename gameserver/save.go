package gameserver

import (
	"fmt"
	"log/slog"

	"github.com/tickhall/tickhall/gameserver/internal/savefile"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Saved returns a part of the player's save, for you to read and change. The
// room stores it at an interval, when anyone leaves and on shutdown, along with
// every other player's, so a trade is kept whole or not at all.
//
//	wallet := gameserver.Saved(p, "wallet", Wallet{Gold: 10})
//	wallet.Gold -= price
//
// Every call with one key returns the same pointer. The first call starts from a
// copy of fresh and decodes what is stored over it, so a new field keeps its
// default, as does one that omitempty left out. A stored map or slice is taken whole.
//
// A stored part that does not fit T is left as it is, and its player is put out with
// "save_unreadable". Make the first call in a join hook, which turns them away before
// they play. Anywhere else it returns a stand-in, stored under the key plus "@stand_in",
// so that what a trade has put into it is not lost.
//
// A change after the player's leave hooks have run cannot be stored, and is logged as an error.
func Saved[T any](p *Player, key string, fresh T) *T {
	if p.save.final != nil {
		p.suspectLateWrite()
	}
	if part, found := openedPart[T](&p.save, key); found {
		return part
	}
	part, initial, err := decodePart(&p.save, key, fresh)
	if err != nil {
		p.putOutUnreadable(fmt.Errorf("the part %q of account %d's save: %w", key, p.Account(), err))
		return Saved(p, key+standInSuffix, fresh)
	}
	if p.save.final != nil {
		// Opening a part is no change. It was encoded or decoded just above, so this cannot fail.
		p.save.final[key], _ = variant.Marshal(part)
	}
	p.save.keepOpen(key, part, initial)
	return part
}

func openedPart[T any](s *playerSave, key string) (*T, bool) {
	open, found := s.open[key]
	part, same := open.(*T)
	if found && !same {
		panic(fmt.Sprintf("gameserver: the save's part %q is in use as %T, not %T; use one type for each key", key, open, part))
	}
	return part, found
}

// decodePart is apart from Saved so that only a key's first call puts a part on the heap. Initial is fresh, encoded.
func decodePart[T any](s *playerSave, key string, fresh T) (_ *T, initial Raw, err error) {
	// Decoding fresh over itself keeps players from sharing its maps, slices and pointers.
	part := fresh
	if initial, err = variant.Marshal(fresh); err == nil {
		err = variant.Unmarshal(initial, &part)
	}
	if err != nil {
		panic(fmt.Sprintf("gameserver: the save's part %q cannot be stored: %v", key, err))
	}
	if stored, found := s.file.Parts[key]; found {
		err = variant.Unmarshal(stored, &part)
	}
	return &part, initial, err
}

func (s *playerSave) keepOpen(key string, part any, initial Raw) {
	s.open[key], s.fresh[key] = part, initial
	if s.onOpen != nil {
		s.onOpen(key)
	}
}

const standInSuffix = "@stand_in"

// putOutUnreadable stops the player's own join at once. Any other code must run to its end, as it may be in the middle of a trade.
func (p *Player) putOutUnreadable(cause error) {
	if p.joining {
		panic(unreadableSaveError{cause})
	}
	if p.leaving == nil {
		p.leave(savefile.Refuse(p.room.Log(), p.Account(), cause))
	}
}

// unreadableSaveError is the panic that a join recovers from.
type unreadableSaveError struct{ error }

// SetSaveVersion gives the version of the game's saves, which starts at 0. When
// a player brings an older save, upgrade changes its parts in place before any
// hook runs. If it fails, or the save is newer, the player is turned away with
// "save_unreadable" and the save is left as it is.
func (r *Room) SetSaveVersion(version int, upgrade func(from int, parts map[string]any) error) {
	r.saveVersion, r.upgrade = version, upgrade
}

// Save stores every player's save, and the room's own, at the end of this tick. It then calls stored,
// unless that is nil, once the database has them, which an outage can delay.
// A room that holds megabytes of saves stores them up to 2 s later, so that it keeps its pace.
// A room that closes first waits for the call: see [Room.Close].
func (r *Room) Save(stored func()) {
	r.saveDue = true
	if stored != nil {
		r.whenStored = append(r.whenStored, stored)
	}
}

// playerSave is a save while its player is in the room.
type playerSave struct {
	file savefile.File
	// open holds the pointers that Saved gave out.
	open map[string]any
	// fresh holds what each of them started from.
	fresh   map[string]Raw
	onOpen  func(key string)
	encoder savefile.Encoder
	// last is what the ledger was last given.
	last []byte
	size saveSize
	// salvaged says that the log has been told of a value that cannot be stored.
	salvaged bool
	// final is nil until the player has left. Then it holds the parts as they were stored.
	final map[string]Raw
}

func (r *Room) loadSave(stored []byte) (playerSave, error) {
	file, err := savefile.Read(stored, r.saveVersion, r.upgrade)
	return playerSave{file: file, open: map[string]any{}, fresh: map[string]Raw{}, last: stored}, err
}

// encodeSave returns the save as it is now, and holds it against the limits.
func (p *Player) encodeSave() []byte {
	content, err := p.save.encode(p.room, slog.Int64("account", p.Account()))
	if err != nil {
		// Writing the others without this one could keep half of a trade.
		panic(fmt.Sprintf("gameserver: the save of account %d cannot be written: %v", p.Account(), err))
	}
	p.checkSaveSize(content)
	return content
}

// encode salvages what a client's input may cause, such as deep nesting or an unsigned number that went below zero.
// The log names the owner.
func (s *playerSave) encode(r *Room, owner slog.Attr) ([]byte, error) {
	content, cause := s.encoder.Encode(&s.file, s.open, &r.saveScratch)
	if cause == nil {
		return content, nil
	}
	content, err := s.encoder.Salvage(&s.file, s.open)
	if err == nil && !s.salvaged {
		s.salvaged = true
		r.Log().Error("a value in a save cannot be stored, so null is stored in its place", owner, slog.Any("error", cause))
	}
	return content, err
}
