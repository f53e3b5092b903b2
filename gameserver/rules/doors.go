package rules

import (
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/gameserver"
)

// Doors opens a TickhallDoor for a player who is within its reach and has its key.
type Doors struct {
	// Allow, unless nil, may refuse a player with an error for them.
	Allow func(p *gameserver.Player, door *gameserver.Node) error

	room  *gameserver.Room
	purse Purse
	doors []*door
}

type door struct {
	*gameserver.Node
	open    bool
	closing *gameserver.Timer
}

// AddDoors makes the level's doors work, and answers the request "door.open", whose value is a door's id.
func AddDoors(room *gameserver.Room, purse Purse) *Doors {
	d := &Doors{room: room, purse: purse}
	for _, node := range nodesOf(room, "TickhallDoor") {
		made := &door{Node: node, open: !room.WallIsSolid(node.ID)}
		if made.lastsIn(room) {
			if open, kept := roomMap[bool](room, doorsPart)[node.ID]; kept && room.SetWallAt(node.ID, !open, room.Now()) == nil {
				made.open = open
			}
		}
		d.doors = append(d.doors, made)
	}
	gameserver.Provide(room, d)
	gameserver.Listen(room, "door.open", d.request)
	if len(d.doors) > 0 {
		room.OnTick(d.openAutomatic)
	}
	return d
}

// SetOpen opens or shuts a door, by its id or name, without checking for a key.
// It fails if the level has no such door.
func (d *Doors) SetOpen(name string, open bool) error {
	door := d.find(name)
	if door == nil {
		return noSuchDoor(d.room)
	}
	return d.set(door, open)
}

func (d *Doors) find(name string) *door {
	node := d.room.Level().Node(name)
	if index := slices.IndexFunc(d.doors, func(other *door) bool { return other.Node == node }); index >= 0 {
		return d.doors[index]
	}
	return nil
}

func noSuchDoor(room *gameserver.Room) error {
	return gameserver.Fail("bad_request", fmt.Sprintf("the level %s has no such door; export it again", room.Level().Name))
}

func (d *Doors) request(p *gameserver.Player, name string) error {
	door := d.find(name)
	if door == nil {
		return noSuchDoor(d.room)
	}
	if !door.reaches(p) {
		return gameserver.Fail("out_of_range", "the door is too far away")
	}
	return d.openFor(p, door)
}

func (o *door) lastsIn(room *gameserver.Room) bool {
	return lasts(room, o.Node) && seconds(o.Values, "open_time", 0) == 0
}

func (o *door) reaches(p *gameserver.Player) bool {
	return !p.IsHidden() && p.Touches(o.Node, number(o.Values, "reach", 48))
}

func (d *Doors) openAutomatic() {
	players := d.room.Players()
	for _, door := range d.doors {
		if !flag(door.Values, "automatic", true) {
			continue
		}
		for _, p := range players {
			if door.reaches(p) && d.openFor(p, door) == nil {
				break
			}
		}
	}
}

// openFor also keeps an open door from shutting on the player, at no cost to them.
func (d *Doors) openFor(p *gameserver.Player, door *door) error {
	if door.open {
		return d.set(door, true)
	}
	if d.Allow != nil {
		if err := d.Allow(p, door.Node); err != nil {
			return err
		}
	}
	if key := text(door.Values, "key", ""); key != "" {
		if d.purse.Stat(p, key) < 1 || flag(door.Values, "uses_key", false) && !d.purse.Add(p, key, -1) {
			return gameserver.Fail("door_locked", "the door needs a "+key)
		}
	}
	return d.set(door, true)
}

func (d *Doors) set(door *door, open bool) error {
	door.closing.Stop()
	if wait := seconds(door.Values, "open_time", 0); open && wait > 0 {
		// The wall's id was good when the door opened.
		door.closing = d.room.After(wait, func() { _ = d.set(door, false) })
	}
	if door.open == open {
		return nil
	}
	if door.open = open; door.lastsIn(d.room) {
		roomMap[bool](d.room, doorsPart)[door.ID] = open
	}
	return d.room.SetWall(door.ID, !open)
}
