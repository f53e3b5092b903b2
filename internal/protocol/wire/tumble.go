package wire

import "encoding/binary"

// ServerTumbles is the extension that holds the tumbles of a snapshot.
const ServerTumbles ServerType = FirstExtension + 1

// TumbleSize is a tumble's bytes on the wire.
const TumbleSize = 12

// Tumble is a new 3D line and a new rotation for one slot, packed against the line that it replaces.
// The new velocity is not sent: it is the one that leads from the last tick's place to this one's.
type Tumble struct {
	Slot uint16
	// Shift is from where the old line is at this tick.
	Shift    Units
	Rotation Rotation
}

// NewTumble returns the tumble that reaches a position at a tick. It fails when that is too far from the old line.
func NewTumble(slot uint16, old Line, tick int64, position Units, rotation Rotation) (tumble Tumble, fits bool) {
	tumble = Tumble{Slot: slot, Rotation: rotation}
	for axis, part := range position {
		shift := int64(part) - old.unitsAt(axis, tick)
		if shift < -shiftBias || shift >= shiftBias {
			return Tumble{}, false
		}
		tumble.Shift[axis] = int32(shift)
	}
	return tumble, true
}

// Apply returns the line that replaces old at a tick.
func (t Tumble) Apply(old Line, tick int64) Line {
	line := Line{Tick: tick}
	for axis, shift := range t.Shift {
		line.Position[axis] = int32(old.unitsAt(axis, tick)) + shift
		line.Velocity[axis] = old.Velocity[axis] + shift*TicksPerSecond
	}
	return line
}

// AppendTumbles writes a TUMBLES record, or nothing if there are none.
func AppendTumbles(frame []byte, tumbles []Tumble) []byte {
	if len(tumbles) == 0 {
		return frame
	}
	frame = appendUint(append(frame, byte(ServerTumbles)), int64(len(tumbles)*TumbleSize))
	for _, t := range tumbles {
		shift := (t.Shift[0] + shiftBias) | (t.Shift[1]+shiftBias)<<10 | (t.Shift[2]+shiftBias)<<20
		frame = Solid.appendRotation(binary.LittleEndian.AppendUint32(appendU16(frame, t.Slot), uint32(shift)), t.Rotation)
	}
	return frame
}

// TumbleAt returns the tumble at the start of a TUMBLES record's payload.
func TumbleAt(payload []byte) Tumble {
	tumble, shift := Tumble{Slot: binary.LittleEndian.Uint16(payload)}, binary.LittleEndian.Uint32(payload[2:])
	for axis := range tumble.Shift {
		tumble.Shift[axis] = int32(shift>>(10*axis)&(2*shiftBias-1)) - shiftBias
		tumble.Rotation[axis] = binary.LittleEndian.Uint16(payload[6+2*axis:])
	}
	return tumble
}
