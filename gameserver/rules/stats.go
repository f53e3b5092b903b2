package rules

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/gameserver"
)

// Stats keeps each player's numbers, such as gold, in the save's part "stats"
// and as private properties of the same names. It also keeps health, in the
// public properties "health" and "max_health", with death and respawn.
type Stats struct {
	// Starting holds the numbers of a player who has none of that name yet.
	Starting map[string]int64
	// Public lists the numbers that other players see too.
	Public []string
	// MaxHealth is a player's. At zero, players cannot be hurt.
	MaxHealth int64
	// RespawnTime is how long a player stays dead.
	RespawnTime time.Duration

	room     *gameserver.Room
	vitals   map[*gameserver.Entity]*vitals
	onHurt   []func(*Blow)
	onDeath  []func(victim, killer *gameserver.Entity)
	onRevive []func(*gameserver.Player)
}

// healthStat names health wherever a stat is named, as on a pickup.
const healthStat = "health"

// AddStats adds stats and health, as the level's TickhallRules sets them.
func AddStats(room *gameserver.Room) *Stats {
	settings := settingsOf(room)
	s := &Stats{
		Starting:  map[string]int64{},
		MaxHealth: int64(number(settings, "max_health", 0)), RespawnTime: seconds(settings, "respawn_time", 3),
		room: room, vitals: map[*gameserver.Entity]*vitals{},
	}
	starting, _ := settings["starting_stats"].(map[string]any)
	for name := range starting {
		s.Starting[name] = int64(gameserver.Values(starting).Float(name))
	}
	public, _ := settings["public_stats"].([]any)
	for _, name := range public {
		if name, ok := name.(string); ok {
			s.Public = append(s.Public, name)
		}
	}
	gameserver.Provide(room, s)
	room.OnJoin(s.join)
	feedBoards(s)
	room.OnRemove(func(e *gameserver.Entity) { delete(s.vitals, e) })
	return s
}

func sheetOf(p *gameserver.Player) map[string]int64 { return savedMap[int64](p, "stats") }

func (s *Stats) join(p *gameserver.Player) {
	sheet := sheetOf(p)
	for name, value := range s.Starting {
		if _, has := sheet[name]; !has {
			sheet[name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(sheet)) {
		s.show(p, name, sheet[name])
	}
	if s.MaxHealth > 0 {
		s.restoreHealth(p, s.MaxHealth)
	}
}

// Stat returns one of a player's numbers, which is zero until it is set.
func (s *Stats) Stat(p *gameserver.Player, name string) int64 {
	if name == healthStat {
		return s.Health(p.Entity)
	}
	return sheetOf(p)[name]
}

// Add changes one of a player's numbers. It reports false, and changes nothing,
// if the number would fall below zero or overflow, or the player is dead, except
// in the [Stats.OnDeath] hooks of that death.
// Adding to "health" heals, and fails at full health.
func (s *Stats) Add(p *gameserver.Player, name string, amount int64) bool {
	before := s.Stat(p, name)
	if !s.IsAlive(p.Entity) && !s.dying(p.Entity) {
		return false
	}
	if name == healthStat {
		s.Hurt(p.Entity, -max(amount, -math.MaxInt64), nil)
		return s.Health(p.Entity) != before
	}
	after := before + amount
	if amount < 0 && (after < 0 || after > before) || amount > 0 && after < before {
		return false
	}
	sheetOf(p)[name] = after
	s.show(p, name, after)
	return true
}

func (s *Stats) show(p *gameserver.Player, name string, value int64) {
	switch {
	case name == healthStat:
	case !gameserver.IsName(name):
		s.room.Log().Warn("a stat is not sent, because its name must have 1 to 64 bytes and not start with @", "stat", name)
	case slices.Contains(s.Public, name):
		p.Set(name, value)
	default:
		p.SetPrivate(name, value)
	}
}
