package rules_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func TestChangingMaximumHealthHealsNothingAndSurvivesAJoin(t *testing.T) {
	for _, levelsMaximum := range []int64{0, 100} {
		var stats *rules.Stats
		room := gametest.New(t, func(room *gameserver.Room) {
			stats = rules.AddStats(room)
			stats.MaxHealth = levelsMaximum
			room.OnJoin(func(p *gameserver.Player) { stats.ChangeMaxHealth(p.Entity, 150) })
		})
		ana := room.Join("ana")
		shown := func() string {
			room.Tick(1)
			health, _ := gametest.Property[int64](ana, ana.Player.Entity, "health")
			most, _ := gametest.Property[int64](ana, ana.Player.Entity, "max_health")
			return fmt.Sprint(health, "/", most)
		}
		stats.Add(ana.Player, "health", 1000)
		stats.Hurt(ana.Player.Entity, 20, nil)
		stats.ChangeMaxHealth(ana.Player.Entity, 200)
		expect(t, "raised", shown(), "130/200")
		ana.Leave()
		ana = room.Join("ana")
		expect(t, "on returning", shown(), "130/150")
		stats.ChangeMaxHealth(ana.Player.Entity, 50)
		expect(t, "lowered", shown(), "50/50")
		stats.Hurt(ana.Player.Entity, 50, nil)
		stats.ChangeMaxHealth(ana.Player.Entity, 80)
		expect(t, "dead", shown(), "0/80")
	}
}

func TestRevivingEndsADeathOnceAndTellsTheHooks(t *testing.T) {
	var stats *rules.Stats
	var healths []int64
	room := gametest.New(t, func(room *gameserver.Room) {
		stats = rules.AddStats(room)
		stats.MaxHealth, stats.RespawnTime = 100, 10*gameserver.TickInterval
		stats.OnRevive(func(p *gameserver.Player) {
			healths = append(healths, stats.Health(p.Entity))
			stats.Revive(p)
		})
	})
	ana := room.Join("ana").Player
	stats.Hurt(ana.Entity, 100, nil)
	room.Tick(11)
	expect(t, "after a death", fmt.Sprint(healths), "[100]")

	stats.Hurt(ana.Entity, 100, nil)
	stats.Revive(ana)
	stats.Hurt(ana.Entity, 30, nil)
	room.Tick(11)
	expect(t, "after an early end of a death", fmt.Sprint(healths, stats.Health(ana.Entity)), "[100 100] 70")
	stats.Revive(ana)
	expect(t, "while alive", fmt.Sprint(healths), "[100 100 100]")
}
