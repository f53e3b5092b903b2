package gameserver

import (
	"github.com/tickhall/tickhall/internal/protocol/variant"
)

// Set gives the entity a property that everyone who sees it can read. The value
// is copied, and is sent only when it differs from the last one. One entity's
// properties are limited to 256 KiB in all. Past that, the call is logged and the old value stays.
func (e *Entity) Set(name string, value any) { e.setProperty(name, value, false) }

// SetPrivate gives the entity a property that is sent to its owner alone.
// A player owns their own entity.
func (e *Entity) SetPrivate(name string, value any) {
	e.setProperty(name, value, true)
}

// Unset removes a property, public or private.
func (e *Entity) Unset(name string) {
	_ = e.body.SetProperty(name, nil, false) // A removal cannot pass the limit.
}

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

func (e *Entity) setProperty(name string, value any, private bool) {
	body, err := e.room.encode(name, value)
	if err == nil {
		err = e.body.SetProperty(name, body, private)
	}
	if err != nil {
		e.room.logDropped("Set", name, err)
	}
}
