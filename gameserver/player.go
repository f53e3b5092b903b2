package gameserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/gameserver/internal/motion"
	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/gameserver/internal/teams"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
)

// Player is an account that is in a room, and its entity there. A player who loses their connection
// stays for a grace period, and game code need not notice.
type Player struct {
	*Entity

	conn    seat.Conn
	arrival seat.Arrival
	viewer  *replica.Viewer
	save    playerSave
	groups  service.Groups
	member  *teams.Member

	mover *motion.Mover
	// onStep is tookStep, bound once so that a tick does not allocate.
	onStep func(at int64, position Vec)
	// owned counts the entities that the player has spawned and that are still there.
	owned             int
	askResync         bool
	reportedRotation  Vec
	violationLoggedAt time.Time

	// inside lists the areas that touched the player at areasAt.
	inside     []*Node
	areasAt    Vec
	areasKnown bool

	unanswered []wire.Message
	// deliveries is nil unless the room takes them.
	deliveries *playerDeliveries

	// putAt is where the player was last teleported to, or else first reported.
	putAt *Vec

	loading                          *Timer
	joining, ready, travelling, gone bool
	leaving                          *fault.Error
}

// Account returns the id of the player's account, which never changes.
func (p *Player) Account() int64 { return p.arrival.Account }

// Character returns the id of the character that the account plays as, which never changes.
// The save is that character's. An account's first character has the account's id.
func (p *Player) Character() int64 { return cmp.Or(p.arrival.Character, p.arrival.Account) }

// Name returns the character's name, as the player typed it.
func (p *Player) Name() string { return p.arrival.Name }

// IsGuest reports whether the account has no name and password of its own yet.
func (p *Player) IsGuest() bool { return p.arrival.Guest }

// IsStaff reports whether an operator marked the account as staff.
func (p *Player) IsStaff() bool { return p.arrival.Staff }

// Latency returns the one-way latency that the client states. Do not trust it.
func (p *Player) Latency() time.Duration { return p.conn.Latency() }

// ArrivalSpawn returns the name of the spawn point that a portal sent the player
// to, or "" if they came by join().
func (p *Player) ArrivalSpawn() string { return p.arrival.Spawn }

// Imported decodes, as JSON, the extra keys that the account had in the file
// that "tickhall accounts import" read. It leaves into alone if there were none,
// and for every character but the account's first.
func (p *Player) Imported(into any) error {
	if len(p.arrival.Imported) == 0 {
		return nil
	}
	if err := json.Unmarshal(p.arrival.Imported, into); err != nil {
		return fmt.Errorf("the imported keys of account %d: %w", p.Account(), err)
	}
	return nil
}

// Kick saves and removes the player at the end of this tick. They get the code
// "kicked" with this message.
func (p *Player) Kick(message string) { p.leave(fault.Kicked.New("%s", message)) }
