package wire

import "encoding/binary"

// Property is a named Variant: one of an entity's properties, or an event.
type Property struct {
	Name string
	// Value is empty in a property that was removed.
	Value []byte
}

// Spawn is all that a client may know of an entity.
type Spawn struct {
	ID         int64
	Kind, Name string
	Line       Line
	Rotation   Rotation
	Properties []Property
}

// AppendSpawn writes a SPAWN for the snapshot of a tick.
func (s Space) AppendSpawn(frame []byte, slot uint16, spawn *Spawn, tick int64) []byte {
	kind := spawn.Kind
	if kind == PlayerKind {
		kind = ""
	}
	frame = appendUint(appendSlot(frame, ServerSpawn, slot), spawn.ID)
	frame = appendBytes(appendBytes(frame, kind), spawn.Name)
	frame = s.appendRotation(s.appendLine(frame, spawn.Line, tick), spawn.Rotation)
	frame = appendUint(frame, int64(len(spawn.Properties)))
	for _, property := range spawn.Properties {
		frame = appendNamed(frame, property)
	}
	return frame
}

// AppendRemove writes a REMOVE.
func AppendRemove(frame []byte, slot uint16) []byte { return appendSlot(frame, ServerRemove, slot) }

// AppendLine writes a LINE for the snapshot of a tick.
func (s Space) AppendLine(frame []byte, slot uint16, line Line, teleport bool, tick int64) []byte {
	var flags byte
	if teleport {
		flags = 1
	}
	return s.appendLine(append(appendSlot(frame, ServerLine, slot), flags), line, tick)
}

// AppendTurn writes a TURN.
func (s Space) AppendTurn(frame []byte, slot uint16, rotation Rotation) []byte {
	return s.appendRotation(appendSlot(frame, ServerTurn, slot), rotation)
}

// AppendProperty writes a PROPERTY.
func AppendProperty(frame []byte, slot uint16, property Property) []byte {
	return appendNamed(appendSlot(frame, ServerProperty, slot), property)
}

// AppendEvent writes an EVENT.
func AppendEvent(frame []byte, slot uint16, event Property) []byte {
	return appendNamed(appendSlot(frame, ServerEvent, slot), event)
}

func appendSlot(frame []byte, recordType ServerType, slot uint16) []byte {
	return appendU16(append(frame, byte(recordType)), slot)
}

func appendNamed(frame []byte, property Property) []byte {
	return appendBytes(appendBytes(frame, property.Name), property.Value)
}

func (s Space) appendLine(frame []byte, line Line, tick int64) []byte {
	frame = appendUint(frame, tick-line.Tick)
	for _, part := range line.Position[:s] {
		frame = binary.AppendVarint(frame, int64(part))
	}
	for _, part := range line.Velocity[:s] {
		frame = binary.AppendVarint(frame, int64(part))
	}
	return frame
}

func (s Space) appendRotation(frame []byte, rotation Rotation) []byte {
	if s == Solid {
		frame = appendU16(appendU16(frame, rotation[0]), rotation[1])
	}
	return appendU16(frame, rotation[2])
}

func (r *reader) worldRecord(space Space, record *ServerRecord) {
	switch record.Type {
	case ServerSpawn:
		record.Slot, record.Spawn = r.u16(), r.spawn(space)
	case ServerRemove:
		record.Slot = r.u16()
	case ServerNudges:
		if space != Flat {
			r.fail("is for 2D levels only")
		}
		record.Payload = r.take(min(r.uint(), MaxServerFrame) * NudgeSize)
	case ServerLine:
		record.Slot = r.u16()
		flags := r.u8()
		if flags > 1 {
			r.fail("has flags that are not known")
		}
		record.Teleport, record.Line = flags == 1, r.line(space)
	case ServerTurn:
		record.Slot, record.Rotation = r.u16(), r.rotation(space)
	case ServerProperty, ServerEvent:
		record.Slot, record.Property = r.u16(), r.named()
	default:
		r.fail("is not known")
	}
}

func (r *reader) spawn(space Space) *Spawn {
	spawn := &Spawn{ID: r.uint(), Kind: string(r.text()), Name: string(r.text())}
	if spawn.Kind == "" {
		spawn.Kind = PlayerKind
	}
	spawn.Line, spawn.Rotation = r.line(space), r.rotation(space)
	for count := r.uint(); count > 0 && r.problem == ""; count-- {
		spawn.Properties = append(spawn.Properties, r.named())
	}
	return spawn
}

func (r *reader) named() Property { return Property{Name: string(r.name()), Value: r.bytes()} }

func (r *reader) line(space Space) Line {
	line := Line{Tick: -r.uint()}
	for axis := range int(space) {
		line.Position[axis] = r.int()
	}
	for axis := range int(space) {
		line.Velocity[axis] = r.int()
	}
	return line
}

func (r *reader) rotation(space Space) Rotation {
	if space == Solid {
		return Rotation{r.u16(), r.u16(), r.u16()}
	}
	return Rotation{2: r.u16()}
}
