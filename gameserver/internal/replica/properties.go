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

type property struct {
	wire.Property
	private bool
	// wasPublic says that others may hold a value, which they must be told to drop.
	wasPublic bool
	changedAt int64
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
	size := len(name) + len(value)
	for i, other := range b.properties {
		if i != index {
			size += len(other.Name) + len(other.Value)
		}
	}
	if size > MaxBodyBytes {
		return ErrTooLarge
	}
	if index < 0 {
		index = len(b.properties)
		b.properties = append(b.properties, property{Property: wire.Property{Name: name}})
	}
	kept := &b.properties[index]
	private = private || value == nil
	if kept.private != private || !bytes.Equal(kept.Value, value) {
		kept.Value, kept.private, kept.wasPublic = value, private, kept.wasPublic || !private
		kept.changedAt, b.propertiesAt = b.world.pending(), b.world.pending()
	}
	return nil
}

func (b *Body) find(name string) int {
	return slices.IndexFunc(b.properties, func(p property) bool { return p.Name == name })
}

func (b *Body) appendProperties(frame []byte, since int64, forOwner bool) []byte {
	for _, p := range b.properties {
		switch {
		case p.changedAt <= since:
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
