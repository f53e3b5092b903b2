// Package savefile reads and writes what is stored for a player: one Variant
// Dictionary that holds the game's named parts.
//
//	file, err := savefile.Read(stored, gameVersion, upgrade)
package savefile

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// format is the version of File's own layout, which is apart from the game's.
const format = 1

// File is a player's save.
type File struct {
	Format  int `json:"format"`
	Version int `json:"version"`
	// Level is where join() with no level goes. Spawn is set while the player is on the way there.
	Level string `json:"level"`
	Spawn string `json:"spawn"`
	// Parts that no code opens are written back byte for byte.
	Parts map[string]variant.Raw `json:"parts"`
}

// Upgrade changes the parts of a save of an older version in place.
type Upgrade func(from int, parts map[string]any) error

// Open decodes a save of any version of the game. No bytes make a new save.
func Open(stored []byte) (File, error) {
	if len(stored) == 0 {
		return File{Format: format, Parts: map[string]variant.Raw{}}, nil
	}
	var file File
	if err := variant.Unmarshal(stored, &file); err != nil {
		return File{}, fmt.Errorf("the save is damaged: %w", err)
	}
	switch {
	case file.Format > format:
		return File{}, errors.New("the save was written by a newer Tickhall; upgrade this server")
	case file.Format < 1 || file.Parts == nil:
		return File{}, errors.New("the save is damaged: it lacks its format or its parts")
	}
	return file, nil
}

// Read opens a save and brings it up to the game's version.
func Read(stored []byte, version int, upgrade Upgrade) (File, error) {
	file, err := Open(stored)
	switch {
	case err != nil:
		return File{}, err
	case file.Version > version:
		return File{}, fmt.Errorf("the save has version %d and this game only knows %d; run the newer game", file.Version, version)
	case file.Version < version && len(stored) > 0 && upgrade != nil:
		if err := file.upgrade(upgrade); err != nil {
			return File{}, fmt.Errorf("upgrading the save from version %d: %w", file.Version, err)
		}
	}
	file.Version = version
	return file, nil
}

// Refuse logs why a save cannot be read, and returns the goodbye for its player.
func Refuse(log *slog.Logger, account int64, cause error) *fault.Error {
	log.Error("a save cannot be read, so it was left as it is", "account", account, "error", cause)
	return fault.SaveUnreadable.New("your save cannot be read by this server, and was left as it is; tell the game's operator")
}

// Clone returns a copy that can be written without changing f.
func (f *File) Clone() File {
	clone := *f
	clone.Parts = maps.Clone(f.Parts)
	return clone
}

func (f *File) upgrade(upgrade Upgrade) error {
	parts := make(map[string]any, len(f.Parts))
	for key, stored := range f.Parts {
		var part any
		if err := variant.Unmarshal(stored, &part); err != nil {
			return fmt.Errorf("the part %q: %w", key, err)
		}
		parts[key] = part
	}
	if err := upgrade(f.Version, parts); err != nil {
		return err
	}
	clear(f.Parts)
	return f.put(parts)
}

// Write encodes the save with these parts in place of the stored ones.
func (f *File) Write(parts map[string]any, maxBytes int) ([]byte, error) {
	if err := f.put(parts); err != nil {
		return nil, err
	}
	content, err := variant.Marshal(f)
	if err == nil && len(content) > maxBytes {
		return nil, fmt.Errorf("it has %d bytes, over the limit of %d", len(content), maxBytes)
	}
	return content, err
}

func (f *File) put(parts map[string]any) error {
	for key, part := range parts {
		content, err := variant.Marshal(part)
		if err != nil {
			return fmt.Errorf("the part %q: %w", key, err)
		}
		f.Parts[key] = content
	}
	return nil
}
