// Package rules holds the stock rules, which a game sets up with nodes in the
// Godot editor. Standard adds them all:
//
//	func game(room *gameserver.Room) {
//		stock := rules.Standard(room)
//		stock.Stats.OnDeath(func(victim, killer *gameserver.Entity) { ... })
//	}
//
// Each rule also has an Add function of its own, so a game can take some and
// write the rest. They use only the public API of package gameserver.
package rules

import (
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Stock is the rules that Standard added, for a game to extend.
type Stock struct {
	Chat      *Chat
	Looks     *Looks
	Stats     *Stats
	Pickups   *Pickups
	Doors     *Doors
	Portals   *Portals
	Abilities *Abilities
	NPCs      *NPCs
}

// Standard adds every stock rule to a room. It is what the stock server runs.
func Standard(room *gameserver.Room) *Stock {
	if flag(settingsOf(room), "is_match", false) {
		room.SetMatch(true)
	}
	AddPlace(room)
	stats := AddStats(room)
	pickups, abilities := AddPickups(room, stats), AddAbilities(room, stats)
	AddTraps(room, stats)
	return &Stock{
		Chat: AddChat(room), Looks: AddLooks(room), Stats: stats, Pickups: pickups,
		Doors: AddDoors(room, stats), Portals: AddPortals(room), Abilities: abilities,
		NPCs: AddNPCs(room, stats, abilities, pickups),
	}
}

// Health is what the rules that fight need. *Stats is the stock one.
type Health interface {
	// SetMaxHealth makes an entity mortal, at full health.
	SetMaxHealth(e *gameserver.Entity, health int64)
	// IsMortal reports whether an entity has health at all.
	IsMortal(e *gameserver.Entity) bool
	// IsAlive reports whether an entity is in the world and not dead.
	IsAlive(e *gameserver.Entity) bool
	// Hurt takes health, or gives it if the amount is negative. By may be nil.
	Hurt(target *gameserver.Entity, amount int64, by *gameserver.Entity)
}

// Purse is what the rules that give and take need. *Stats is the stock one.
type Purse interface {
	// Stat returns one of a player's numbers, which is zero until it is set.
	Stat(p *gameserver.Player, name string) int64
	// Add changes it. It reports false, and changes nothing, if the player cannot take or pay that.
	Add(p *gameserver.Player, name string, amount int64) bool
}

// settingsOf returns the values of the level's TickhallRules node. With none, every default holds.
func settingsOf(room *gameserver.Room) gameserver.Values {
	if nodes := nodesOf(room, "TickhallRules"); len(nodes) > 0 {
		return nodes[0].Values
	}
	return nil
}

func nodesOf(room *gameserver.Room, class string) (nodes []*gameserver.Node) {
	for _, node := range room.Level().Nodes {
		if node.Is(class) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func number(values gameserver.Values, key string, otherwise float64) float64 {
	if values[key] == nil {
		return otherwise
	}
	return values.Float(key)
}

func seconds(values gameserver.Values, key string, otherwise float64) time.Duration {
	return time.Duration(number(values, key, otherwise) * float64(time.Second)).Round(time.Microsecond)
}

func text(values gameserver.Values, key, otherwise string) string {
	if value, ok := values[key].(string); ok {
		return value
	}
	return otherwise
}

func flag(values gameserver.Values, key string, otherwise bool) bool {
	if value, ok := values[key].(bool); ok {
		return value
	}
	return otherwise
}

// bodyRadius is the size of a player, for the rules that take bodies as round.
func bodyRadius(room *gameserver.Room) float64 {
	return min(room.Level().BodyWidth, room.Level().BodyHeight) / 2
}

func warnOf(room *gameserver.Room, node *gameserver.Node, problem string) {
	room.Log().Warn("a node is left out: "+problem, "node", node.Path)
}
