package wire

import "encoding/binary"

// Nudge is a new 2D line for one slot, packed against the line that it replaces.
type Nudge uint64

// NudgeSize is a nudge's bytes on the wire.
const NudgeSize = 8

const (
	shiftBias    = 1 << 9
	velocityBias = 1 << 13
)

// PackNudge packs next against old. It fails when the change is too large.
func PackNudge(slot uint16, old, next Line) (nudge Nudge, fits bool) {
	dx := int64(next.Position[0]) - old.unitsAt(0, next.Tick) + shiftBias
	dy := int64(next.Position[1]) - old.unitsAt(1, next.Tick) + shiftBias
	vx := int64(next.Velocity[0]) + velocityBias
	vy := int64(next.Velocity[1]) + velocityBias
	if uint64(dx|dy) >= 2*shiftBias || uint64(vx|vy) >= 2*velocityBias {
		return 0, false
	}
	return Nudge(int64(slot) | dx<<16 | dy<<26 | vx<<36 | vy<<50), true
}

// Slot returns whose line this is.
func (n Nudge) Slot() uint16 { return uint16(n) }

// Apply returns the line that replaces old at a tick.
func (n Nudge) Apply(old Line, tick int64) Line {
	field := func(at int, bias int64) int64 { return int64(n>>at)&(2*bias-1) - bias }
	return Line{
		Tick: tick,
		Position: Units{
			int32(old.unitsAt(0, tick) + field(16, shiftBias)),
			int32(old.unitsAt(1, tick) + field(26, shiftBias)),
		},
		Velocity: Units{int32(field(36, velocityBias)), int32(field(50, velocityBias))},
	}
}

// AppendNudges writes a NUDGES record, or nothing if there are none.
func AppendNudges(frame []byte, nudges []Nudge) []byte {
	if len(nudges) == 0 {
		return frame
	}
	frame = appendUint(append(frame, byte(ServerNudges)), int64(len(nudges)))
	for _, nudge := range nudges {
		frame = binary.LittleEndian.AppendUint64(frame, uint64(nudge))
	}
	return frame
}

// NudgeAt returns the nudge at the start of a NUDGES record's payload.
func NudgeAt(payload []byte) Nudge { return Nudge(binary.LittleEndian.Uint64(payload)) }
