// Command tickhall is the stock server and its tools. Run it with --help.
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
)

func main() { cli.Main(func(room *gameserver.Room) { rules.Standard(room) }) }
