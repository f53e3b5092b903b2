package wire

import (
	"bytes"
	"iter"
	"maps"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

// Mirror is the world as one client knows it, as of the newest snapshot.
// The zero value is ready for a WELCOME.
type Mirror struct {
	Space Space
	Tick  int64
	slots map[uint16]*MirroredEntity
}

// MirroredEntity is an entity in a Mirror.
type MirroredEntity struct {
	ID         int64
	Kind, Name string
	Line       Line
	Rotation   Rotation
	// Properties holds each value as a Variant.
	Properties map[string][]byte
	Teleports  int
}

// Read applies a frame, and calls each, unless it is nil, after every record.
func (m *Mirror) Read(frame []byte, each func(*ServerRecord)) error {
	var record ServerRecord
	for inSnapshot := false; ; {
		var err error
		if frame, err = DecodeServer(frame, m.Space, &record); err != nil {
			return err
		}
		inSnapshot = inSnapshot || record.Type == ServerTick
		if !inSnapshot && (record.Type >= ServerSpawn && record.Type < FirstExtension || record.Type == ServerMove || record.Type == ServerTumbles) {
			return fault.BadFrame.New("a record of type %d came before its TICK", record.Type)
		}
		if err := m.apply(&record); err != nil {
			return err
		}
		if each != nil {
			each(&record)
		}
		if len(frame) == 0 {
			return nil
		}
	}
}

// Len returns how many entities are in view.
func (m *Mirror) Len() int { return len(m.slots) }

// All yields the entities in view, in no set order.
func (m *Mirror) All() iter.Seq[*MirroredEntity] { return maps.Values(m.slots) }

// InSlot returns the entity in a slot, or nil.
func (m *Mirror) InSlot(slot uint16) *MirroredEntity { return m.slots[slot] }

// Find returns the entity with an id, or nil if it is not in view.
func (m *Mirror) Find(id int64) *MirroredEntity {
	for entity := range m.All() {
		if entity.ID == id {
			return entity
		}
	}
	return nil
}

// Position returns where an entity is at the newest tick.
func (m *Mirror) Position(entity *MirroredEntity) geom.Vec { return m.Space.At(entity.Line, m.Tick) }

func (m *Mirror) apply(record *ServerRecord) error {
	switch record.Type {
	case ServerWelcome:
		m.Space, m.Tick = Space(record.Welcome.Dimensions), record.Welcome.Tick
		m.slots = map[uint16]*MirroredEntity{}
	case ServerTick:
		if m.slots == nil {
			return fault.BadFrame.New("a snapshot came before WELCOME")
		}
		m.Tick = WidenTick(record.Tick, m.Tick)
	case ServerSpawn:
		return m.spawn(record.Slot, record.Spawn)
	case ServerNudges:
		return m.nudge(record.Payload)
	case ServerTumbles:
		return m.tumble(record.Payload)
	case ServerRemove, ServerLine, ServerTurn, ServerProperty, ServerEvent:
		return m.change(record)
	default:
	}
	return nil
}

func (m *Mirror) spawn(slot uint16, spawn *Spawn) error {
	if m.slots[slot] != nil {
		return fault.BadFrame.New("slot %d was spawned twice", slot)
	}
	entity := &MirroredEntity{
		ID: spawn.ID, Kind: spawn.Kind, Name: spawn.Name,
		Line: spawn.Line, Rotation: spawn.Rotation, Properties: map[string][]byte{},
	}
	entity.Line.Tick += m.Tick
	for _, property := range spawn.Properties {
		entity.set(property)
	}
	m.slots[slot] = entity
	return nil
}

func (m *Mirror) nudge(payload []byte) error {
	for ; len(payload) > 0; payload = payload[NudgeSize:] {
		nudge := NudgeAt(payload)
		entity := m.slots[nudge.Slot()]
		if entity == nil {
			return emptySlot(nudge.Slot())
		}
		entity.Line = nudge.Apply(entity.Line, m.Tick)
	}
	return nil
}

func (m *Mirror) tumble(payload []byte) error {
	if m.Space != Solid || len(payload)%TumbleSize != 0 {
		return fault.BadFrame.New("tumbles are for 3D levels, and take %d bytes each", TumbleSize)
	}
	for ; len(payload) > 0; payload = payload[TumbleSize:] {
		tumble := TumbleAt(payload)
		entity := m.slots[tumble.Slot]
		if entity == nil {
			return emptySlot(tumble.Slot)
		}
		entity.Line, entity.Rotation = tumble.Apply(entity.Line, m.Tick), tumble.Rotation
	}
	return nil
}

func (m *Mirror) change(record *ServerRecord) error {
	entity := m.slots[record.Slot]
	if entity == nil {
		return emptySlot(record.Slot)
	}
	switch record.Type {
	case ServerRemove:
		delete(m.slots, record.Slot)
	case ServerLine:
		entity.Line = record.Line
		entity.Line.Tick += m.Tick
		if record.Teleport {
			entity.Teleports++
		}
	case ServerTurn:
		entity.Rotation = record.Rotation
	case ServerProperty:
		entity.set(record.Property)
	default:
	}
	return nil
}

func (e *MirroredEntity) set(property Property) {
	if len(property.Value) == 0 {
		delete(e.Properties, property.Name)
		return
	}
	e.Properties[property.Name] = bytes.Clone(property.Value)
}

func emptySlot(slot uint16) error {
	return fault.BadFrame.New("a record names slot %d, which is empty", slot)
}
