// Package savefile reads and writes what is stored for a player: one Variant
// Dictionary that holds the game's named parts.
//
//	file, err := savefile.Read(stored, gameVersion, upgrade)
package savefile

import (
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/internal/variant"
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

// Read decodes a save and brings it up to the game's version. No bytes make a new save.
func Read(stored []byte, version int, upgrade Upgrade) (File, error) {
	if len(stored) == 0 {
		return File{Format: format, Version: version, Parts: map[string]variant.Raw{}}, nil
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
	case file.Version > version:
		return File{}, fmt.Errorf("the save has version %d and this game only knows %d; run the newer game", file.Version, version)
	case file.Version < version && upgrade != nil:
		if err := file.upgrade(upgrade); err != nil {
			return File{}, fmt.Errorf("upgrading the save from version %d: %w", file.Version, err)
		}
	}
	file.Version = version
	return file, nil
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
