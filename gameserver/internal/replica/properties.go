package replica

import (
	"bytes"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// MaxBodyBytes bounds one body's properties, and its events of one tick, so
// that a snapshot always fits a frame.
const MaxBodyBytes = 256 << 10

// ErrTooLarge is returned when a body would pass MaxBodyBytes.
var ErrTooLarge = errors.New("an entity's properties are limited to 256 KiB, and so are its events of one tick; send large values as messages")

// indexFrom is the count of properties from which a body finds them by a map.
const indexFrom = 16

// property has a nil Value from its removal until the world forgets it, two commits later.
type property struct {
	wire.Property
	private bool
	// wasPublic says that others may hold a value, which they must be told to drop.
	wasPublic          bool
	addedAt, changedAt int64
}

// Property returns a property's Variant, or nil.
func (b *Body) Property(name string) []byte {
	if index := b.find(name); index >= 0 {
		return b.properties[index].Value
	}
	return nil
}

// SetProperty keeps value, which the caller must not change. Nil removes the property.
func (b *Body) SetProperty(name string, value []byte, private bool) error {
	index := b.find(name)
	if index < 0 && value == nil {
		return nil
	}
	size := b.propertyBytes + bytesOf(name, value) - bytesOf(name, b.Property(name))
	if size > MaxBodyBytes {
		return ErrTooLarge
	}
	if index < 0 {
		index = len(b.properties)
		b.properties = append(b.properties, property{Property: wire.Property{Name: name}, addedAt: b.world.pending()})
		if b.propertyIndex != nil {
			b.propertyIndex[name] = index
		}
	}
	b.propertyBytes, b.hasRemovals = size, b.hasRemovals || value == nil
	kept := &b.properties[index]
	private = private || value == nil
	if kept.private != private || !bytes.Equal(kept.Value, value) {
		kept.Value, kept.private, kept.wasPublic = value, private, kept.wasPublic || !private
		kept.changedAt, b.propertiesAt = b.world.pending(), b.world.pending()
	}
	return nil
}

func bytesOf(name string, value []byte) int {
	if value == nil {
		return 0
	}
	return len(name) + len(value)
}

func (b *Body) find(name string) int {
	if len(b.properties) < indexFrom {
		return slices.IndexFunc(b.properties, func(p property) bool { return p.Name == name })
	}
	if b.propertyIndex == nil {
		b.propertyIndex = make(map[string]int, len(b.properties))
		for index, p := range b.properties {
			b.propertyIndex[p.Name] = index
		}
	}
	if index, found := b.propertyIndex[name]; found {
		return index
	}
	return -1
}

// forgetRemovals drops the names whose removal earlier commits sent. A viewer
// that skipped those ticks keeps a note, which is never more than it had been sent.
func (b *Body) forgetRemovals() {
	w := b.world
	b.hasRemovals, b.propertyIndex = false, nil
	b.properties = slices.DeleteFunc(b.properties, func(p property) bool {
		if p.Value != nil || p.changedAt > w.previous {
			b.hasRemovals = b.hasRemovals || p.Value == nil
			return false
		}
		for _, viewer := range w.lagging {
			if p.addedAt <= viewer.tick && viewer.tick < p.changedAt && viewer.Sees(b) && (p.wasPublic || b.owner == viewer) {
				viewer.missedRemovals[b] = append(viewer.missedRemovals[b], p.Name)
			}
		}
		return true
	})
}

func (b *Body) appendProperties(frame []byte, since int64, forOwner bool) []byte {
	for _, p := range b.properties {
		switch {
		case p.changedAt <= since, p.Value == nil && p.addedAt > since:
		case forOwner || !p.private:
			frame = wire.AppendProperty(frame, b.slot, p.Property)
		case p.wasPublic:
			frame = wire.AppendProperty(frame, b.slot, wire.Property{Name: p.Name})
		}
	}
	return frame
}

func (b *Body) visibleProperties(into []wire.Property, forOwner bool) []wire.Property {
	for _, p := range b.properties {
		if p.Value != nil && (forOwner || !p.private) {
			into = append(into, p.Property)
		}
	}
	return into
}
