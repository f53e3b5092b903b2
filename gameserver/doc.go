// Package gameserver runs rooms at 20 ticks a second. A game is a function
// that sets up each new room, by registering hooks and handlers:
//
//	func main() { cli.Main(shop) }
//
//	func shop(room *gameserver.Room) {
//		rules.Standard(room)
//		room.OnJoin(func(p *gameserver.Player) { p.Set("gold", 10) })
//		gameserver.Handle(room, "buy", func(p *gameserver.Player, order Order) (Receipt, error) { ... })
//	}
//
// One goroutine owns a room, and runs the game function and every hook, handler
// and timer. So game code needs no locks, and must not block: give slow work to
// [Go]. Game code changes entities, and clients follow.
//
// A panic ends that room alone. Its players are told, and their last saves
// stand. Misuse that only a change to the game's code can mend, such as a
// property that Godot has no type for, panics with a message that names the fix.
package gameserver
