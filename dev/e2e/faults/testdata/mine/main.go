// The tickhall command with the game of the fault tests.
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
)

func main() { cli.Main(mine.Game) }
