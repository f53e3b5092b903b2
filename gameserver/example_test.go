package gameserver_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func ExampleHandle() {
	type Bet struct {
		Gold int64 `validate:"min=1"`
	}
	game := func(room *gameserver.Room) {
		gameserver.Handle(room, "double", func(_ *gameserver.Player, bet Bet) (int64, error) {
			if bet.Gold > 100 {
				return 0, gameserver.Fail("too_rich", "The table's limit is 100.")
			}
			return 2 * bet.Gold, nil
		})
	}

	ana := gametest.New(new(testing.T), game).Join("ana")
	won, _ := gametest.Request[int64](ana, "double", Bet{Gold: 21})
	_, err := gametest.Request[int64](ana, "double", Bet{Gold: 500})
	fmt.Println(won)
	fmt.Println(err)
	// Output:
	// 42
	// too_rich: The table's limit is 100.
}

func ExampleSaved() {
	room := gametest.New(new(testing.T), func(room *gameserver.Room) {
		room.OnJoin(func(p *gameserver.Player) {
			visits := gameserver.Saved(p, "visits", 0)
			*visits++
			fmt.Println(p.Name(), *visits)
		})
	})
	room.Join("ana").Leave()
	room.Join("ana")
	// Output:
	// ana 1
	// ana 2
}

func ExampleRoom_Every() {
	room := gametest.New(new(testing.T), func(room *gameserver.Room) {
		room.Every(time.Second, func() { room.Spawn("coin", gameserver.Vec{X: 100}) })
	})
	room.Wait(3500 * time.Millisecond)
	fmt.Println(len(room.Entities()), "coins")
	// Output: 3 coins
}
