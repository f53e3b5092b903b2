// Package cli gives a game's own binary every tickhall command.
//
//	func main() { cli.Main(shop) }
//
//	func shop(room *gameserver.Room) { ... }
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/gameserver"
)

// Main runs the command that the process's arguments name, and exits. Servers
// call game once for each room that they open. SIGTERM or Ctrl+C stops a
// command gracefully; a second waits for no match, and a third stops it at once.
func Main(game func(*gameserver.Room)) {
	if err := Run(untilSignal(), game, os.Args[1:], os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintln(os.Stderr, "tickhall:", err)
		if _, misused := errors.AsType[*kong.ParseError](err); misused {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

// Run is Main for tests and for programs that embed a server: it runs the
// command in args and returns its error. Cancelling ctx stops it gracefully.
func Run(ctx context.Context, game func(*gameserver.Room), args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	helped := false
	parser, err := newParser(kong.Writers(stdout, stderr), kong.Exit(func(int) { helped = true }))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (add --help for the usage and an example)", err)
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run(&invocation{Game: game, Stdin: stdin, Stdout: stdout, Stderr: stderr})
}

// invocation is what a command may use of its process.
type invocation struct {
	Game           func(*gameserver.Room)
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// commands is filled before main starts, and only read afterwards.
var commands = map[string]func() kong.Option{}

// addCommand makes T a top-level command. Call it from the init function of
// the file that declares T. T is a kong struct, and each of its leaves has
//
//	Run(ctx context.Context, run *invocation) error // either parameter may be left out
//	Help() string                                   // holds "Example:"
func addCommand[T any](name, summary string) {
	commands[name] = func() kong.Option { return kong.DynamicCommand(name, summary, "", new(T)) }
}

func newParser(options ...kong.Option) (*kong.Kong, error) {
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		options = append(options, commands[name]())
	}
	return kong.New(&root{}, append(options,
		kong.Name("tickhall"),
		kong.Description("A dedicated server backend for Godot 4 games.\n\nExample:\n\n  tickhall serve"),
		kong.DefaultEnvars("TICKHALL"),
		kong.Resolvers(kong.ResolverFunc(secretFromFile)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)...)
}

type root struct{}
