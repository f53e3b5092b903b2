package rules

import "github.com/tickhall/tickhall/gameserver"

// Health is how abilities, traps and NPCs read and change health. [*Stats] is the stock one, and a game
// may bring its own. No release adds a method to it.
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

// Purse is how pickups and doors read and change a player's stats. [*Stats] is the stock one, and a
// game may bring its own. No release adds a method to it.
type Purse interface {
	// Stat returns one of a player's numbers, which is zero until it is set.
	Stat(p *gameserver.Player, name string) int64
	// Add changes it. It reports false, and changes nothing, if the player cannot take or pay that.
	Add(p *gameserver.Player, name string, amount int64) bool
}
