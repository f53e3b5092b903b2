package rules_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func ExampleStandard() {
	var stats *rules.Stats
	room := gametest.New(new(testing.T), func(room *gameserver.Room) {
		stats = rules.Standard(room).Stats
		stats.MaxHealth = 10
		stats.OnDeath(func(_, killer *gameserver.Entity) {
			if killer != nil && killer.Player() != nil {
				stats.Add(killer.Player(), "gold", 5)
			}
		})
	})
	ana, bo := room.Join("ana").Player, room.Join("bo").Player
	stats.Hurt(bo.Entity, 10, ana.Entity)
	fmt.Println(stats.IsAlive(bo.Entity), stats.Stat(ana, "gold"))
	// Output: false 5
}

func ExampleAddChat() {
	ana := gametest.New(new(testing.T), func(room *gameserver.Room) {
		rules.AddChat(room).Filter = func(from *gameserver.Player, line *rules.ChatLine) error {
			if line.Channel == "room" && !from.IsStaff() {
				return gameserver.Fail("muted", "Only staff speak to the whole room.")
			}
			return nil
		}
	}).Join("ana")
	_, err := gametest.Request[any](ana, "chat", rules.ChatLine{Text: "hello"})
	fmt.Println(err)
	// Output: muted: Only staff speak to the whole room.
}
