package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/gameserver"
)

// LookPrefix starts the name of every property and event that came from a
// client, so that none can be mistaken for one that the server set.
const LookPrefix = "look."

// recordOverhead is roughly what a name and value cost on the wire beyond their own bytes.
const recordOverhead = 8

// The add-on names most of what it finds in a player's scene by a digest, which starts with
// partPrefix. A scene has many such parts, and their values are small, so they are counted apart.
const (
	partPrefix       = "~"
	maxPartBytes     = 96
	partsPerProperty = 4
)

// Looks lets a client set properties on its own entity, and pass events to
// those who see it. The server does not read them, so use them for appearance only, never for gameplay.
type Looks struct {
	// MaxBytes limits one value, and MaxProperties the names that one player uses. A player may use
	// four times as many names that start with "~", for values of up to 96 bytes.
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
	// names is true for a property, and false for a part.
	names             map[string]bool
	named, partsNamed int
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
	named, parts := look.named, look.partsNamed
	for name, value := range values {
		if err := l.check(name, value); err != nil {
			return err
		}
		switch wasProperty, known := look.names[name]; {
		case isPart(name, value) && !known:
			parts++
		case !isPart(name, value) && !wasProperty:
			named++
		}
	}
	if named > l.MaxProperties || parts > partsPerProperty*l.MaxProperties {
		return gameserver.Fail("too_large", fmt.Sprintf("a player is limited to %d look properties, and %d parts",
			l.MaxProperties, partsPerProperty*l.MaxProperties))
	}
	look.named, look.partsNamed = named, parts
	if look.names == nil {
		look.names, look.waiting = map[string]bool{}, map[string]gameserver.Raw{}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, queued := look.waiting[name]; !queued {
			look.queue = append(look.queue, name)
		}
		look.names[name], look.waiting[name] = look.names[name] || !isPart(name, values[name]), values[name]
	}
	return nil
}

func isPart(name string, value gameserver.Raw) bool {
	return strings.HasPrefix(name, partPrefix) && len(value) <= maxPartBytes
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
