package movewire

import (
	"encoding/binary"
	"errors"

	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/step"
)

// A server's payload is a list of integers: an item's kind, its fields, then the next item.
const (
	kindState = iota + 1
	kindPlace
	kindPush
	kindTraits
	kindDoor
	kindRun
	kindLayout
	kindBody
)

// Cause says why the server placed a player.
type Cause int64

// The causes. From HorizontalSpeed on, each is a limit that a report broke.
const (
	Spawn Cause = iota
	Teleport
	Frozen
	HorizontalSpeed
	VerticalSpeed
	Bounds
	Wall
)

var causeNames = [...]string{"spawn", "teleport", "frozen", "horizontal_speed", "vertical_speed", "bounds", "wall"}

func (c Cause) String() string { return causeNames[c] }

// State is a player as the server has them after a step.
type State struct {
	Step int64
	// Epoch counts the player's teleports.
	Epoch uint8
	step.State
}

// Place puts a player of a reported level somewhere.
type Place struct {
	Epoch    uint8
	Cause    Cause
	Position geom.Vec
}

// Traits are what the server has set for a player. Speeds are in pixels or metres a second.
type Traits struct {
	Speed, JumpSpeed float64
	Frozen           bool
	// Busy asks for inputs every tick, even at rest.
	Busy bool
}

func appendInts(payload []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		payload = binary.AppendVarint(payload, n)
	}
	return payload
}

func appendVec(payload []byte, v geom.Vec) []byte {
	return appendInts(payload, step.Units(v.X), step.Units(v.Y), step.Units(v.Z))
}

func bits(flags ...bool) (packed int64) {
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	return packed
}

// AppendState appends a STATE item.
func AppendState(payload []byte, s State) []byte {
	return appendInts(payload, kindState, s.Step, int64(s.Epoch),
		s.Position.X, s.Position.Y, s.Velocity.X, s.Velocity.Y, s.Push.X, s.Push.Y, s.Speed, s.JumpSpeed,
		s.Coyote, s.Buffer, s.AirJumps, int64(s.Floor), bits(s.OnFloor, s.Rising, s.JumpHeld, s.Frozen))
}

// AppendPlace appends a PLACE item.
func AppendPlace(payload []byte, place Place) []byte {
	return appendVec(appendInts(payload, kindPlace, int64(place.Epoch), int64(place.Cause)), place.Position)
}

// AppendPush appends a PUSH item.
func AppendPush(payload []byte, velocity geom.Vec) []byte {
	return appendVec(appendInts(payload, kindPush), velocity)
}

// AppendTraits appends a TRAITS item.
func AppendTraits(payload []byte, t Traits) []byte {
	return appendInts(payload, kindTraits, step.Units(t.Speed), step.Units(t.JumpSpeed), bits(t.Frozen, t.Busy))
}

// AppendDoor appends a DOOR item.
func AppendDoor(payload []byte, index int, timeline step.Timeline) []byte {
	payload = appendInts(payload, kindDoor, int64(index), bits(timeline.Solid), int64(len(timeline.Flips)))
	return appendInts(payload, timeline.Flips...)
}

// AppendRun appends a RUN item.
func AppendRun(payload []byte, index int, run step.Run) []byte {
	return appendInts(payload, kindRun, int64(index), run.Start, run.Stop)
}

// Update is a server's payload. What it did not hold is nil.
type Update struct {
	State  *State
	Place  *Place
	Push   *geom.Vec
	Traits *Traits
	Doors  map[int]step.Timeline
	Runs   map[int]step.Run
	Layout *Layout
	Body   *Body
}

var (
	errMalformed = errors.New("the server's movement payload is malformed")
	fieldCounts  = map[int64]int{kindState: 15, kindPlace: 5, kindPush: 3, kindTraits: 3, kindDoor: 3, kindRun: 3}
)

// ReadUpdate reads a server's payload.
func ReadUpdate(payload []byte) (Update, error) {
	update := Update{Doors: map[int]step.Timeline{}, Runs: map[int]step.Run{}}
	payload, err := update.readScripted(payload)
	if err != nil {
		return Update{}, err
	}
	var numbers []int64
	for len(payload) > 0 {
		n, size := binary.Varint(payload)
		if size <= 0 {
			return Update{}, errMalformed
		}
		numbers, payload = append(numbers, n), payload[size:]
	}
	for len(numbers) > 0 {
		kind, fields := numbers[0], numbers[1:]
		count, known := fieldCounts[kind]
		if kind == kindDoor && len(fields) >= count {
			known = fields[2] >= 0 && fields[2] < int64(len(fields))
			count += int(fields[2])
		}
		if !known || len(fields) < count || kind == kindPlace && uint64(fields[1]) > uint64(Wall) {
			return Update{}, errMalformed
		}
		update.add(kind, fields[:count:count])
		numbers = fields[count:]
	}
	return update, nil
}

func (u *Update) add(kind int64, f []int64) {
	length := func(i int) float64 { return float64(f[i]) / step.Unit }
	point := func(i int) step.Point { return step.Point{X: f[i], Y: f[i+1]} }
	switch kind {
	case kindState:
		u.State = &State{f[0], uint8(f[1]), step.State{
			Position: point(2), Velocity: point(4), Push: point(6), Speed: f[8], JumpSpeed: f[9],
			Coyote: f[10], Buffer: f[11], AirJumps: f[12], Floor: step.Part(f[13]),
			OnFloor: f[14]&1 != 0, Rising: f[14]&2 != 0, JumpHeld: f[14]&4 != 0, Frozen: f[14]&8 != 0,
		}}
	case kindPlace:
		u.Place = &Place{uint8(f[0]), Cause(f[1]), geom.Vec{X: length(2), Y: length(3), Z: length(4)}}
	case kindPush:
		u.Push = &geom.Vec{X: length(0), Y: length(1), Z: length(2)}
	case kindTraits:
		u.Traits = &Traits{length(0), length(1), f[2]&1 != 0, f[2]&2 != 0}
	case kindDoor:
		u.Doors[int(f[0])] = step.Timeline{Solid: f[1] != 0, Flips: f[3:]}
	case kindRun:
		u.Runs[int(f[0])] = step.Run{Start: f[1], Stop: f[2]}
	}
}
