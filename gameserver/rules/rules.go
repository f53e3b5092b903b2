// Package rules holds the stock rules, which a game sets up with nodes in the
// Godot editor. [Standard] adds them all:
//
//	func game(room *gameserver.Room) {
//		stock := rules.Standard(room)
//		stock.Stats.OnDeath(func(victim, killer *gameserver.Entity) { ... })
//	}
//
// Each rule also has an Add function of its own, so a game can take some and
// write the rest. Add each rule at most once to a room, and set its fields, in the
// game function. The rules use only the public API of package gameserver.
package rules

import "github.com/tickhall/tickhall/gameserver"

// Stock is the rules that [Standard] added, for a game to extend. None is nil.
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
