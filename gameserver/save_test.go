package gameserver_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

type wallet struct{ Gold int64 }

func walletOf(p *gameserver.Player) *wallet { return gameserver.Saved(p, "wallet", wallet{Gold: 10}) }

func bank(room *gameserver.Room) { room.OnJoin(func(p *gameserver.Player) { walletOf(p) }) }

// storedGold reads a save through a new room, and lets go of it again.
func storedGold(t *testing.T, earlier *gametest.Room, name string) int64 {
	t.Helper()
	client := gametest.New(t, bank, gametest.WithSavesOf(earlier)).Join(name)
	defer client.Leave()
	return walletOf(client.Player).Gold
}

func crash(room *gametest.Room) {
	room.After(0, func() { panic("a bug in the game") })
	room.Tick(1)
}

func TestASaveIsWrittenOnLeavingAtAnIntervalAndOnShutdown(t *testing.T) {
	const exact = 9007199254740993
	for name, c := range map[string]struct {
		end  func(*gametest.Room, *gametest.Client)
		want int64
	}{
		"leaving":  {func(_ *gametest.Room, c *gametest.Client) { c.Leave() }, exact},
		"a kick":   {func(r *gametest.Room, c *gametest.Client) { c.Player.Kick("go"); r.Tick(1) }, exact},
		"shutdown": {func(r *gametest.Room, _ *gametest.Client) { r.Shutdown() }, exact},
		"interval": {func(r *gametest.Room, _ *gametest.Client) { r.Wait(10 * time.Second); crash(r) }, exact},
		"on call":  {func(r *gametest.Room, _ *gametest.Client) { r.Save(nil); r.Tick(1); crash(r) }, exact},
		"too soon": {func(r *gametest.Room, _ *gametest.Client) { r.Wait(9 * time.Second); crash(r) }, 10},
	} {
		room := gametest.New(t, bank, gametest.AllowCrash())
		ana := room.Join("ana")
		walletOf(ana.Player).Gold = exact
		c.end(room, ana)
		expect(t, name, storedGold(t, room, "ana"), c.want)
	}
}

func TestATradeIsKeptWholeWhenOneSideLeaves(t *testing.T) {
	room := gametest.New(t, bank, gametest.AllowCrash())
	ana, bo := room.Join("ana"), room.Join("bo")
	walletOf(ana.Player).Gold -= 4
	walletOf(bo.Player).Gold += 4
	bo.Leave()
	crash(room)
	expect(t, "the giver", storedGold(t, room, "ana"), 6)
	expect(t, "the taker", storedGold(t, room, "bo"), 14)
}

func TestAPanicAnywhereEndsTheRoomAndKeepsTheLastGoodSave(t *testing.T) {
	for name, provoke := range map[string]func(*gametest.Room, *gametest.Client){
		"a handler": func(r *gametest.Room, c *gametest.Client) {
			gameserver.Listen(r.Room, "boom", func(*gameserver.Player, any) error { panic("boom") })
			c.Send("boom", nil)
		},
		"a leave hook": func(r *gametest.Room, c *gametest.Client) {
			r.OnLeave(func(*gameserver.Player) { panic("boom") })
			c.Player.Kick("go")
		},
		"slow work": func(r *gametest.Room, _ *gametest.Client) {
			gameserver.Go(r.Room, func(context.Context) (int, error) { panic("boom") }, func(int, error) {})
		},
		"a save that Godot has no type for": func(r *gametest.Room, c *gametest.Client) {
			*gameserver.Saved[any](c.Player, "diary", nil) = make(chan int)
			r.Save(nil)
		},
	} {
		room := gametest.New(t, bank, gametest.AllowCrash())
		ana := room.Join("ana")
		stored := false
		walletOf(ana.Player).Gold = 20
		room.Save(func() { stored = true })
		room.Tick(2)
		walletOf(ana.Player).Gold = 99
		provoke(room, ana)
		room.Tick(2)
		expect(t, name+": confirmed", stored, true)
		expect(t, name+": goodbye", codeOf(ana.Goodbye()), "room_crashed")
		expect(t, name+": gold", storedGold(t, room, "ana"), 20)
	}
}

func TestASaveThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	atVersion := func(version int, err error) func(*gameserver.Room) {
		return func(room *gameserver.Room) {
			bank(room)
			room.SetSaveVersion(version, func(int, map[string]any) error { return err })
		}
	}
	first := gametest.New(t, atVersion(2, nil))
	ana := first.Join("ana")
	walletOf(ana.Player).Gold = 77
	ana.Leave()
	for name, game := range map[string]func(*gameserver.Room){
		"an older game":    atVersion(1, nil),
		"a failed upgrade": atVersion(3, errors.New("no such item")),
		"another type": func(room *gameserver.Room) {
			atVersion(2, nil)(room)
			room.OnJoin(func(p *gameserver.Player) { gameserver.Saved(p, "name", "") })
			room.SetSaveVersion(3, func(_ int, parts map[string]any) error { parts["wallet"] = "empty"; return nil })
		},
	} {
		room := gametest.New(t, game, gametest.WithSavesOf(first))
		_, err := room.Connect("ana")
		expect(t, name, codeOf(err), "save_unreadable")
		expect(t, name+": players", len(room.Players())+len(room.Entities()), 0)
		room.Wait(11 * time.Second)
	}
	again := gametest.New(t, atVersion(2, nil), gametest.WithSavesOf(first)).Join("ana")
	expect(t, "gold", walletOf(again.Player).Gold, 77)
}

func TestAnOldSaveIsUpgradedOnceAndUnopenedPartsAreKept(t *testing.T) {
	first := gametest.New(t, func(room *gameserver.Room) {
		room.OnJoin(func(p *gameserver.Player) {
			gameserver.Saved(p, "coins", 3)
			gameserver.Saved(p, "pet", "cat")
		})
	})
	first.Join("ana").Leave()
	upgrades := 0
	second := gametest.New(t, func(room *gameserver.Room) {
		bank(room)
		room.SetSaveVersion(1, func(from int, parts map[string]any) error {
			upgrades++
			expect(t, "from", from, 0)
			parts["wallet"] = wallet{Gold: parts["coins"].(int64) * 100}
			delete(parts, "coins")
			return nil
		})
	}, gametest.WithSavesOf(first))
	second.Join("ana").Leave()
	ana := second.Join("ana").Player
	expect(t, "upgrades", upgrades, 1)
	expect(t, "gold", walletOf(ana).Gold, 300)
	expect(t, "the removed part", *gameserver.Saved(ana, "coins", -1), -1)
	expect(t, "the unopened part", *gameserver.Saved(ana, "pet", ""), "cat")
}

func TestASaveSharesNothingWithItsDefaultAndGetsNoneOfItBack(t *testing.T) {
	type kit struct {
		Items map[string]int
		Slots []string
		Purse *wallet
	}
	starter := kit{map[string]int{"apple": 3}, []string{"stick"}, &wallet{Gold: 10}}
	room := gametest.New(t, noRules)
	describe := func(c *gametest.Client) string {
		mine := gameserver.Saved(c.Player, "kit", starter)
		return fmt.Sprint(mine.Items, mine.Slots, *mine.Purse)
	}
	ana := room.Join("ana")
	mine := gameserver.Saved(ana.Player, "kit", starter)
	delete(mine.Items, "apple")
	mine.Items["gem"], mine.Slots[0], mine.Purse.Gold = 1, "sword", 99
	ana.Leave()
	expect(t, "on returning", describe(room.Join("ana")), "map[gem:1] [sword] {99}")
	expect(t, "a new player", describe(room.Join("bo")), "map[apple:3] [stick] {10}")

	for range 2 {
		cy := room.Join("cy")
		bag := *gameserver.Saved(cy.Player, "bag", map[string]int{"apple": 3})
		bag["eaten"] += bag["apple"]
		delete(bag, "apple")
		expect(t, "apples eaten", bag["eaten"], 3)
		cy.Leave()
	}
}

func TestAWriteToTheSaveOfAPlayerWhoLeftIsReported(t *testing.T) {
	const report = "make it in an OnLeave hook"
	log := &logged{TB: t}
	room := gametest.New(log, bank)
	ana := room.Join("ana")
	kept := walletOf(ana.Player)
	room.OnLeave(func(p *gameserver.Player) { walletOf(p).Gold++ })
	ana.Leave()
	expect(t, "read", walletOf(ana.Player).Gold+*gameserver.Saved(ana.Player, "unopened", int64(1)), 12)
	room.Wait(2 * time.Second)
	expect(t, "reports after reading", log.count(report), 0)
	walletOf(ana.Player).Gold++
	room.Tick(1)
	expect(t, "after a write", log.count(report), 1)
	kept.Gold++
	room.Wait(10 * time.Second)
	expect(t, "after a write through a kept pointer", log.count(report), 2)
	expect(t, "the part is named", log.count("part=wallet"), 2)
}
