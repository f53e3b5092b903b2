package gameserver_test

import (
	"fmt"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestALeaverLeavesNothingThatARemoveHookSpawnedForThem(t *testing.T) {
	room := gametest.New(t, noRules)
	rock := room.Spawn("rock", gameserver.Vec{})
	ana := room.Join("ana")
	// The pet takes the rock's slot, which comes before its owner's.
	rock.Remove()
	ana.Player.Spawn("pet", gameserver.Vec{})
	room.OnRemove(func(e *gameserver.Entity) {
		if e.Kind() == "pet" {
			e.Owner().Spawn("egg", e.Position())
		}
	})
	ana.Leave()
	expect(t, "entities", len(room.Entities()), 0)
}

func TestALeaveHookMayKickAndPayOthers(t *testing.T) {
	room := gametest.New(t, bank)
	ana, bo := room.Join("ana"), room.Join("bo")
	room.OnLeave(func(p *gameserver.Player) {
		ana.Player.Kick("your friend left")
		walletOf(p).Gold -= 3
		walletOf(bo.Player).Gold += 3
	})
	bo.Leave()
	expect(t, "goodbye", codeOf(ana.Goodbye()), "kicked")
	expect(t, "gold", fmt.Sprint(storedGold(t, room, "ana"), storedGold(t, room, "bo")), "7 13")
}

func TestATimerMayStopItselfAndOthersAndIsThenLetGo(t *testing.T) {
	room := gametest.New(t, noRules)
	var calls []int
	timers := make([]*gameserver.Timer, 6)
	for i := range timers {
		timers[i] = room.Every(time.Second, func() {
			calls = append(calls, i)
			timers[i].Stop()
			timers[(i+1)%len(timers)].Stop()
		})
	}
	room.Wait(3 * time.Second)
	expect(t, "calls", fmt.Sprint(calls), "[0 2 4]")

	distant := room.After(time.Hour, func() {})
	distant.Stop()
	stopped := weak.Make(distant)
	runtime.GC()
	expect(t, "a stopped timer is freed", stopped.Value() == nil, true)
	runtime.KeepAlive(room)
}
