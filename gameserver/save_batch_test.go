package gameserver_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

type item struct {
	Name  string
	Count int
}

// fullRoom holds 300 players with saves of 11 KB.
func fullRoom(tb testing.TB) (*gametest.Room, []*gametest.Client) {
	bag := make([]item, 200)
	for i := range bag {
		bag[i] = item{fmt.Sprint("item", i), i}
	}
	room := gametest.New(tb, func(room *gameserver.Room) {
		bank(room)
		room.OnJoin(func(p *gameserver.Player) {
			gameserver.Saved(p, "bag", bag)
			p.Teleport(gameserver.Vec{X: 10_000 * float64(p.ID()%500)})
		})
	}, gametest.WithLevel("testdata/plain.level.json"), gametest.AllowCrash())
	clients := make([]*gametest.Client, 300)
	for i := range clients {
		clients[i], _ = room.Connect(fmt.Sprint(i))
	}
	return room, clients
}

func TestLeaversOfAFullRoomShareBatchesAndNoTradeIsTorn(t *testing.T) {
	room, clients := fullRoom(t)
	stayer, batches := clients[299].Player, 0
	room.OnSave(func(p *gameserver.Player) {
		if p == stayer {
			batches++
		}
	})
	const leavers = 45
	for _, client := range clients[:leavers] {
		walletOf(client.Player).Gold--
		walletOf(stayer).Gold++
		client.Player.Kick("go")
		room.Tick(1)
		expect(t, "the leaver's goodbye", codeOf(client.Goodbye()), "kicked")
	}
	if batches < 3 || batches > 5 {
		t.Errorf("every save was encoded %d times for %d leavers, want about 4", batches, leavers)
	}
	crash(room)
	gold := storedGold(t, room, "299")
	expect(t, "whether trades were stored", gold > 30, true)
	for i := range leavers {
		gold += storedGold(t, room, fmt.Sprint(i))
	}
	expect(t, "all the gold", gold, 10*(leavers+1))
}

func TestALeaverOfAFullRoomCanComeBackToTheirLastSave(t *testing.T) {
	room, clients := fullRoom(t)
	for i, client := range clients[:2] {
		walletOf(client.Player).Gold = 77
		client.Leave()
		expect(t, "gold", walletOf(room.Join(fmt.Sprint(i)).Player).Gold, 77)
	}
}

// One player leaves in each tick, and one of those who left comes back.
func BenchmarkTickWithALeaver(b *testing.B) {
	room, clients := fullRoom(b)
	const away = 50
	for i := 0; b.Loop(); i++ {
		clients[i%300].Player.Kick("go")
		if back := (i - away) % 300; back >= 0 {
			clients[back], _ = room.Connect(fmt.Sprint(back))
		} else {
			room.Tick(1)
		}
	}
}

func BenchmarkTickThatEncodesEverySave(b *testing.B) {
	room, _ := fullRoom(b)
	for b.Loop() {
		b.StopTimer()
		room.Tick(20)
		room.Save(nil)
		b.StartTimer()
		room.Tick(1)
	}
}
