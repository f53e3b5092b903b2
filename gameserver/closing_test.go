package gameserver_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestAClosingRoomFinishesItsSavesAndItsWork(t *testing.T) {
	room := gametest.New(t, bank)
	ana := room.Join("ana")
	ends, posted := 0, false
	room.OnTick(func() {
		ends++
		room.Save(func() { room.Broadcast("result", "stored") })
		gameserver.Go(room.Room, func(ctx context.Context) (int64, error) { return 50, ctx.Err() }, func(prize int64, err error) {
			expect(t, "the work's error", err, nil)
			walletOf(ana.Player).Gold += prize
		})
		room.Close("the match is over")
	})
	room.OnLeave(func(*gameserver.Player) {
		gameserver.Go(room.Room, func(context.Context) (bool, error) { return true, nil }, func(ok bool, _ error) { posted = ok })
	})
	room.Tick(1)
	expect(t, "a request meanwhile", ask(ana, "anything", nil), "room_closed")
	room.Tick(1)
	expect(t, "open", room.IsOpen(), false)
	expect(t, "tick hooks", ends, 1)
	expect(t, "the result", fmt.Sprint(gametest.Received[string](ana, "result")), "[stored]")
	expect(t, "the leave hook's work", posted, true)
	expect(t, "the prize", storedGold(t, room, "ana"), 60)
}

func TestAClosingRoomWaitsNoLongerThanItsDeadline(t *testing.T) {
	log := &logged{TB: t}
	room := gametest.New(log, bank)
	ana := room.Join("ana")
	var again func(int, error)
	again = func(int, error) {
		walletOf(ana.Player).Gold++
		gameserver.Go(room.Room, func(context.Context) (int, error) { return 0, nil }, again)
	}
	room.OnClose(func() { again(0, nil) })
	room.Close("over")
	room.Tick(100)
	expect(t, "before 5 s", ana.Goodbye(), nil)
	room.Tick(1)
	expect(t, "open after 5 s", room.IsOpen(), false)
	expect(t, "warnings", log.count("--close-timeout"), 1)
	expect(t, "gold", storedGold(t, room, "ana"), 111)
}

func TestARequestThatMeetsAPortalFails(t *testing.T) {
	room := gametest.New(t, library)
	ana := room.Join("ana")
	gameserver.Listen(room.Room, "go", func(p *gameserver.Player, _ any) error {
		p.GoTo("yard", "")
		return nil
	})
	ask(ana, "go", nil)
	_, err := gametest.Request[any](ana, "write", 1)
	expect(t, "the answer", fmt.Sprint(err), `moved: "write" was not handled: you moved to yard`)
}
