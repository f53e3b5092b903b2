// Command tickhall is the stock server and its tools. Run it with --help.
package main

import (
	"github.com/tickhall/tickhall/cli"
)

func main() { cli.Main(nil) }
