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
// A panic ends that room alone, and so does code that blocks or loops for 5 s. Its players are told,
// and keep their last stored saves. Endless recursion is the exception: Go ends the whole process.
// A value that Godot has no type for panics, with a message that names the fix. What a client's input
// could cause does not: a name that fails [IsName], or a message, property or entity over its limit,
// is logged as an error and dropped.
//
// # Values
//
// Messages, events, properties and saves hold Godot's Variants. A struct is a
// Dictionary whose keys are the names in its json tags, or else its fields' names
// in snake_case; "-", omitempty and omitzero work as in JSON. A map is a Dictionary,
// a []byte a PackedByteArray, any other slice an Array, and a type that marshals
// itself as text a String. [Vec] and the types named after Godot's stand for those.
//
// In decoding, keys that a struct lacks are ignored, a whole float fits an integer,
// and any Vector2 or Vector3 fits a [Vec]. An any gets nil, bool, int64, float64,
// string, []byte, []any, map[string]any, [Dictionary], [StringName], [Color] or a
// vector such as [Vector2], and [Raw] for all the rest. Objects are never decoded.
package gameserver
