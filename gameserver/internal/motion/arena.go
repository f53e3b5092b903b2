// Package motion decides where a room's players are, from what their clients send.
//
//	world := motion.NewWorld(arena, start)
//	mover := world.NewMover()
//	future, err := mover.Receive(payload, now) // for each MOVE record
//	world.Advance(tick)                        // then each tick
//	mover.Tick(onStep)
//	payload = mover.AppendUpdate(payload[:0])
//
// An Arena is shared. A World and its Movers belong to one goroutine. Times
// are microseconds of the server's clock.
package motion

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// Arena is a level, ready to be played. It never changes.
type Arena struct {
	Level *level.Level
	// Packed is the geometry that clients fetch, and Hash its SHA-256 in hex.
	Packed []byte
	Hash   string

	geometry  *step.Geometry
	landmarks landmarks
	doors     map[*level.Node]int
	tracks    map[*level.Node]int
}

// NewArena prepares a level.
func NewArena(source *level.Level) (*Arena, error) {
	geometry := step.Build(step.LayoutOf(source))
	packed, err := geometry.Pack()
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(packed)
	arena := &Arena{
		Level: source, Packed: packed, Hash: hex.EncodeToString(sum[:]),
		geometry: geometry, landmarks: landmarksOf(source), doors: map[*level.Node]int{}, tracks: map[*level.Node]int{},
	}
	for i, door := range source.NamedWalls {
		arena.doors[door.Node] = i
	}
	for i, lift := range source.Lifts {
		arena.tracks[lift.Node] = i
	}
	for i, trap := range source.Traps {
		arena.tracks[trap.Node] = len(source.Lifts) + i
	}
	return arena, nil
}

// CheckVersion refuses a client whose step version cannot play a level. Any can where the server moves nobody.
func CheckVersion(played *level.Level, version int64) error {
	switch {
	case played.Mode == level.Reported || played.Mode == level.Relay:
		return nil
	case version < movewire.OldestVersion || version > movewire.Version:
		return fault.UnsupportedStep.New("the game moves players by step version %d, and the server by %d; %s",
			version, movewire.Version, wire.Upgrade(version > movewire.Version))
	case played.Mode == level.Scripted && version < movewire.ScriptedVersion:
		return fault.UnsupportedStep.New("the level %q has the mode scripted, which this game's add-on is too old to play; %s",
			played.Name, wire.Upgrade(false))
	}
	return nil
}
