package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// LookPrefix starts the name of every property and event that came from a
// client, so that none can be mistaken for one that the server set.
const LookPrefix = "look."

// recordOverhead is roughly what a name and value cost on the wire beyond their own bytes.
const recordOverhead = 8

// Looks lets a client set properties on its own entity, and pass events to
// those who see it. The server does not read them, so use them for appearance only, never for gameplay.
type Looks struct {
	// MaxBytes limits one value, and MaxProperties the names that one player uses.
	MaxBytes, MaxProperties int
	// BytesPerSecond is what a player may pass on, after a burst of two seconds'
	// worth. Past it, properties wait their turn and events are refused.
	BytesPerSecond int

	room  *gameserver.Room
	looks perPlayer[look]
}

type look struct {
	// Apart, so that a busy property cannot starve events, nor the reverse.
	properties, events rateLimit
	names              map[string]bool
	// waiting holds the newest value of each name in queue.
	waiting map[string]gameserver.Raw
	queue   []string
}

type lookEvent struct {
	Name  string
	Value gameserver.Raw
}

// AddLooks answers the messages "look.set" and "look.emit".
func AddLooks(room *gameserver.Room) *Looks {
	l := &Looks{MaxBytes: 1 << 10, MaxProperties: 32, BytesPerSecond: 2 << 10, room: room, looks: newPerPlayer[look](room)}
	gameserver.Listen(room, "look.set", l.set)
	gameserver.Listen(room, "look.emit", l.emit)
	room.OnTick(func() {
		for p, look := range l.looks {
			l.passOn(p, look)
		}
	})
	return l
}

func (l *Looks) set(p *gameserver.Player, values map[string]gameserver.Raw) error {
	look := l.looks.of(p)
	count := len(look.names)
	for name, value := range values {
		if err := l.check(name, value); err != nil {
			return err
		}
		if !look.names[name] {
			count++
		}
	}
	if count > l.MaxProperties {
		return gameserver.Fail("too_large", fmt.Sprintf("a player is limited to %d look properties", l.MaxProperties))
	}
	if look.names == nil {
		look.names, look.waiting = map[string]bool{}, map[string]gameserver.Raw{}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, queued := look.waiting[name]; !queued {
			look.queue = append(look.queue, name)
		}
		look.names[name], look.waiting[name] = true, values[name]
	}
	return nil
}

func (l *Looks) passOn(p *gameserver.Player, look *look) {
	for len(look.queue) > 0 {
		name := look.queue[0]
		if !l.spend(&look.properties, name, look.waiting[name]) {
			return
		}
		p.Set(LookPrefix+name, look.waiting[name])
		delete(look.waiting, name)
		look.queue = look.queue[1:]
	}
}

func (l *Looks) emit(p *gameserver.Player, event lookEvent) error {
	if err := l.check(event.Name, event.Value); err != nil {
		return err
	}
	if !l.spend(&l.looks.of(p).events, event.Name, event.Value) {
		return gameserver.Fail("rate_limited", fmt.Sprintf("a player's events are limited to %d bytes a second", l.BytesPerSecond))
	}
	p.EmitToOthers(LookPrefix+event.Name, event.Value)
	return nil
}

func (l *Looks) spend(from *rateLimit, name string, value gameserver.Raw) bool {
	burst := max(2*l.BytesPerSecond, 2*l.MaxBytes, 256)
	return from.spend(l.room, len(name)+len(value)+recordOverhead, float64(l.BytesPerSecond), burst)
}

func (l *Looks) check(name string, value gameserver.Raw) error {
	if name == "" || !gameserver.IsName(LookPrefix+name) {
		return gameserver.Fail("bad_request", "the name of a look property or event must have 1 to 59 bytes")
	}
	if len(value) > l.MaxBytes {
		return gameserver.Fail("too_large", fmt.Sprintf("%s has %d bytes, over the limit of %d", name, len(value), l.MaxBytes))
	}
	return nil
}
