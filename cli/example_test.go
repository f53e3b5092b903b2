package cli_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func shop(room *gameserver.Room) {
	rules.Standard(room)
	room.OnJoin(func(p *gameserver.Player) { p.Set("gold", 10) })
}

// This is all of a game's main function. "go run . serve" then starts it.
func ExampleMain() {
	cli.Main(shop)
}

func ExampleRun() {
	data, err := os.MkdirTemp("", "shop")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(data) }()

	args := []string{"accounts", "reserve", "admin", "--json", "--data", data}
	if err := cli.Run(context.Background(), shop, args, nil, os.Stdout, nil); err != nil {
		fmt.Println(err)
	}
	// Output: ["admin"]
}
