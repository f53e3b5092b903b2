package rules

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Pickups adds to a stat of the player who touches one. A TickhallPickup that
// can be taken has an entity of the kind "pickup", whose property "node" is the
// node's id.
type Pickups struct {
	// DropLifetime is how long a drop lies before it is removed.
	DropLifetime time.Duration

	room    *gameserver.Room
	purse   Purse
	placed  map[*gameserver.Node]*gameserver.Entity
	drops   []drop
	onTaken []func(p *gameserver.Player, stat string, amount int64)
}

type drop struct {
	*gameserver.Entity
	stat   string
	amount int64
	until  time.Time
}

// AddPickups makes the level's pickups work.
func AddPickups(room *gameserver.Room, purse Purse) *Pickups {
	k := &Pickups{DropLifetime: time.Minute, room: room, purse: purse, placed: map[*gameserver.Node]*gameserver.Entity{}}
	gameserver.Provide(room, k)
	room.OnTick(func() { k.drops = slices.DeleteFunc(k.drops, k.settle) })
	nodes := nodesOf(room, "TickhallPickup")
	if len(nodes) == 0 {
		return k
	}
	for _, node := range nodes {
		k.restore(node)
	}
	room.OnEnter(k.touch)
	room.OnJoin(k.showTaken)
	return k
}

// OnTaken runs after a player took a pickup or a drop.
func (k *Pickups) OnTaken(hook func(p *gameserver.Player, stat string, amount int64)) {
	k.onTaken = append(k.onTaken, hook)
}

// Drop leaves loot on the ground, as an entity of a kind, for whoever gets there first.
func (k *Pickups) Drop(kind string, at gameserver.Vec, stat string, amount int64) *gameserver.Entity {
	e := k.room.Spawn(kind, at)
	// The list is being filtered if a hook of OnTaken called this.
	k.room.After(0, func() { k.drops = append(k.drops, drop{e, stat, amount, k.room.Now().Add(k.DropLifetime)}) })
	return e
}

// settle reports whether a drop is gone.
func (k *Pickups) settle(d drop) bool {
	if k.room.Now().After(d.until) {
		d.Remove()
	}
	for _, p := range k.room.PlayersNear(d.Position(), 3*bodyRadius(k.room)) {
		if !d.IsRemoved() && k.give(p, d.stat, d.amount) {
			d.Remove()
		}
	}
	return d.IsRemoved()
}

// restore places a pickup as the room opens, unless it was taken in an earlier room of this key and is not due yet.
func (k *Pickups) restore(node *gameserver.Node) {
	var wait time.Duration
	if lasts(k.room, node) {
		if takenAt, taken := roomMap[int64](k.room, pickupsPart)[node.ID]; taken {
			if wait = seconds(node.Values, "respawn_time", 0); wait == 0 {
				return
			}
			wait -= k.room.Now().Sub(time.UnixMicro(takenAt))
		}
	}
	if wait > 0 {
		k.room.After(wait, func() { k.place(node) })
	} else {
		k.place(node)
	}
}

func (k *Pickups) place(node *gameserver.Node) {
	e := k.room.Spawn("pickup", node.Position)
	e.Set("node", node.ID)
	k.placed[node] = e
	for _, p := range k.room.Players() {
		if !p.IsHidden() && p.Touches(node, 0) {
			k.touch(p, node)
		}
	}
}

func (k *Pickups) touch(p *gameserver.Player, node *gameserver.Node) {
	e, once := k.placed[node], flag(node.Values, "once_per_player", false)
	if e == nil || once && slices.Contains(takenBy(p)[k.room.Level().Name], node.ID) {
		return
	}
	if !k.give(p, text(node.Values, "stat", "gold"), int64(number(node.Values, "amount", 1))) {
		return
	}
	if once {
		taken, level := takenBy(p), k.room.Level().Name
		taken[level] = append(taken[level], node.ID)
		k.showTaken(p)
		return
	}
	e.Remove()
	delete(k.placed, node)
	if lasts(k.room, node) {
		roomMap[int64](k.room, pickupsPart)[node.ID] = k.room.Now().UnixMicro()
	}
	if wait := seconds(node.Values, "respawn_time", 0); wait > 0 {
		k.room.After(wait, func() { k.place(node) })
	}
}

func (k *Pickups) give(p *gameserver.Player, stat string, amount int64) bool {
	if !k.purse.Add(p, stat, amount) {
		return false
	}
	for _, hook := range k.onTaken {
		hook(p, stat, amount)
	}
	return true
}

// takenBy returns, by level, the ids of the pickups that a player has had their one of.
func takenBy(p *gameserver.Player) map[string][]string { return savedMap[[]string](p, "pickups") }

func (k *Pickups) showTaken(p *gameserver.Player) {
	p.SetPrivate("pickups_taken", takenBy(p)[k.room.Level().Name])
}
