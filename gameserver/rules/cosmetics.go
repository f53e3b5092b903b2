package rules

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// CosmeticPrefix starts the name of every property and event that came from a
// client, so that none can pass for one of the server's.
const CosmeticPrefix = "look."

// recordOverhead is roughly what a name and value cost on the wire beyond their own bytes.
const recordOverhead = 8

// Cosmetics lets a client set properties on its own entity, and pass events to
// those who see it. The server does not read them, so never let them decide
// anything. Change its fields in the game function.
type Cosmetics struct {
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
	properties, events allowance
	names              map[string]bool
	// waiting holds the newest value of each name in queue.
	waiting map[string]gameserver.Raw
	queue   []string
}

type cosmeticEvent struct {
	Name  string
	Value gameserver.Raw
}

// AddCosmetics answers the messages "look.set" and "look.emit".
func AddCosmetics(room *gameserver.Room) *Cosmetics {
	c := &Cosmetics{MaxBytes: 1 << 10, MaxProperties: 32, BytesPerSecond: 2 << 10, room: room, looks: newPerPlayer[look](room)}
	gameserver.Listen(room, "look.set", c.set)
	gameserver.Listen(room, "look.emit", c.emit)
	room.OnTick(func() {
		for p, look := range c.looks {
			c.passOn(p, look)
		}
	})
	return c
}

func (c *Cosmetics) set(p *gameserver.Player, values map[string]gameserver.Raw) error {
	look := c.looks.of(p)
	count := len(look.names)
	for name, value := range values {
		if err := c.check(name, value); err != nil {
			return err
		}
		if !look.names[name] {
			count++
		}
	}
	if count > c.MaxProperties {
		return gameserver.Fail("too_large", fmt.Sprintf("a player is limited to %d cosmetic properties", c.MaxProperties))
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

func (c *Cosmetics) passOn(p *gameserver.Player, look *look) {
	for len(look.queue) > 0 {
		name := look.queue[0]
		if !c.spend(&look.properties, name, look.waiting[name]) {
			return
		}
		p.Set(CosmeticPrefix+name, look.waiting[name])
		delete(look.waiting, name)
		look.queue = look.queue[1:]
	}
}

func (c *Cosmetics) emit(p *gameserver.Player, event cosmeticEvent) error {
	if err := c.check(event.Name, event.Value); err != nil {
		return err
	}
	if !c.spend(&c.looks.of(p).events, event.Name, event.Value) {
		return gameserver.Fail("rate_limited", fmt.Sprintf("a player's events are limited to %d bytes a second", c.BytesPerSecond))
	}
	p.EmitToOthers(CosmeticPrefix+event.Name, event.Value)
	return nil
}

func (c *Cosmetics) spend(from *allowance, name string, value gameserver.Raw) bool {
	burst := max(2*c.BytesPerSecond, 2*c.MaxBytes, 256)
	return from.spend(c.room, len(name)+len(value)+recordOverhead, float64(c.BytesPerSecond), burst)
}

func (c *Cosmetics) check(name string, value gameserver.Raw) error {
	if name == "" || !gameserver.IsName(CosmeticPrefix+name) {
		return gameserver.Fail("bad_request", "the name of a cosmetic property or event must have 1 to 59 bytes")
	}
	if len(value) > c.MaxBytes {
		return gameserver.Fail("too_large", fmt.Sprintf("%s has %d bytes, over the limit of %d", name, len(value), c.MaxBytes))
	}
	return nil
}
