package gametest_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func Example() {
	t := new(testing.T) // A test passes its own.
	room := gametest.New(t, func(room *gameserver.Room) { rules.AddChat(room) })
	ana, bo := room.Join("ana"), room.Join("bo")
	ana.Send("chat", rules.ChatLine{Text: "hello"})
	room.Tick(1)
	for _, line := range gametest.Received[rules.ChatLine](bo, "chat") {
		fmt.Println(line.From, "says", line.Text)
	}
	// Output: ana says hello
}

func ExampleProperty() {
	room := gametest.New(new(testing.T), func(room *gameserver.Room) {
		room.OnJoin(func(p *gameserver.Player) { p.SetPrivate("card", "ace") })
	})
	ana, bo := room.Join("ana"), room.Join("bo")
	for _, looker := range []*gametest.Client{ana, bo} {
		card, known := gametest.Property[string](looker, ana.Player.Entity, "card")
		fmt.Printf("%s: %q %t\n", looker.Player.Name(), card, known)
	}
	// Output:
	// ana: "ace" true
	// bo: "" false
}

func ExampleWithSettings() {
	gametest.New(new(testing.T), func(room *gameserver.Room) {
		chosen := struct{ Laps, Lives int }{Laps: 3, Lives: 1}
		err := room.Settings(&chosen)
		fmt.Println(chosen.Laps, chosen.Lives, err)
	}, gametest.WithSettings(map[string]int{"laps": 5}))
	// Output: 5 1 <nil>
}
