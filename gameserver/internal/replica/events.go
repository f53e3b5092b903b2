package replica

import (
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Audience narrows an event to some of those who see its body. Its zero value is all of them.
type Audience struct {
	SkipOwner bool
	// Only, unless nil, lists the ids of the viewers' own bodies, in rising order.
	Only []int64
}

func (a Audience) leavesOut(isOwner bool) bool { return isOwner && a.SkipOwner }

type event struct {
	wire.Property
	Audience
}

// Emit sends an event with the next snapshot to those who see the body.
func (b *Body) Emit(name string, value []byte, to Audience) error {
	size := len(name) + len(value)
	for _, queued := range b.events {
		size += len(queued.Name) + len(queued.Value)
	}
	if size > MaxBodyBytes {
		return ErrTooLarge
	}
	b.events = append(b.events, event{wire.Property{Name: name, Value: value}, to})
	return nil
}

// setEventsAside keeps a tick's events out of the shared bytes if any is for a
// list of viewers. They all go, so that each viewer gets them in order.
func (b *Body) setEventsAside() {
	if slices.ContainsFunc(b.events, func(e event) bool { return e.Only != nil }) {
		b.unshared, b.events = b.events, b.unshared
	}
}

func (b *Body) appendSharedEvents(frame []byte, forOwner bool) []byte {
	for _, e := range b.events {
		if !e.leavesOut(forOwner) {
			frame = wire.AppendEvent(frame, b.slot, e.Property)
		}
	}
	return frame
}

func (b *Body) appendEventsFor(frame []byte, events []event, viewer *Viewer) []byte {
	for i := range events {
		e := &events[i]
		_, listed := slices.BinarySearch(e.Only, viewer.Body.ID)
		if (listed || e.Only == nil) && !e.leavesOut(b.owner == viewer) {
			frame = wire.AppendEvent(frame, b.slot, e.Property)
		}
	}
	return frame
}
