package gameserver

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/variant"
)

// Set gives the entity a property that everyone who sees it can read. The value
// is copied, and is sent only when it differs from the last one.
func (e *Entity) Set(name string, value any) { e.setProperty(name, e.room.encode(name, value), false) }

// SetPrivate gives the entity a property that is sent to its owner alone.
// A player owns their own entity.
func (e *Entity) SetPrivate(name string, value any) {
	e.setProperty(name, e.room.encode(name, value), true)
}

// Unset removes a property.
func (e *Entity) Unset(name string) { e.setProperty(name, nil, false) }

// Get returns an entity's property as a T. It is false, with a zero T, if the
// property is not set or does not fit a T.
func Get[T any](e *Entity, name string) (value T, ok bool) {
	body := e.body.Property(name)
	if body == nil || variant.Unmarshal(body, &value) != nil {
		var zero T
		return zero, false
	}
	return value, true
}

// Emit sends an event to those who see the entity, to be played when they draw
// this tick. A client that is far behind misses it, so use it for effects only.
func (e *Entity) Emit(name string, value any) { e.emit(name, value, false) }

// EmitToOthers is [Entity.Emit] for all but the entity's owner.
func (e *Entity) EmitToOthers(name string, value any) { e.emit(name, value, true) }

func (e *Entity) emit(name string, value any, skipOwner bool) {
	mustBeName(name)
	if err := e.body.Emit(name, e.room.encode(name, value), skipOwner); err != nil {
		e.room.Log().Warn("an event was dropped", "event", name, "kind", e.Kind(), "error", err)
	}
}

func (e *Entity) setProperty(name string, body []byte, private bool) {
	mustBeName(name)
	if err := e.body.SetProperty(name, body, private); err != nil {
		panic(fmt.Sprintf("gameserver: the property %q of a %s cannot be set: %v", name, e.Kind(), err))
	}
}
