// Package cli gives a game's own binary every tickhall command:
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
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/gameserver"
)

// Main runs the command that the process's arguments name, and exits. Servers
// call game once for each room that they open. SIGTERM or Ctrl+C stops a
// command gracefully; a second signal ends matches early, and a third stops it at once.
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
// command in args and returns its error. It reads the TICKHALL_* variables too,
// and handles no signal: cancelling ctx stops the command gracefully. A nil
// stream is empty or discarded. With a nil game, players can only move about.
func Run(ctx context.Context, game func(*gameserver.Room), args []string, stdin io.Reader, stdout, stderr io.Writer) error {
	streams := command.Streams{Stdin: stdin, Stdout: orDiscard(stdout), Stderr: orDiscard(stderr)}
	if stdin == nil {
		streams.Stdin = strings.NewReader("")
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	helped := false
	parser, err := newParser(args, kong.Writers(streams.Stdout, streams.Stderr), kong.Exit(func(int) { helped = true }))
	if err != nil {
		return err
	}
	if err := ignoreBlankVariables(parser); err != nil {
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
	if flags, _ := reflect.TypeAssert[supervision](parser.Model.Target); flags.Supervised {
		ctx = untilInput(ctx, streams.Stdin)
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	return parsed.Run(&streams, &invocation{Streams: streams, Game: game})
}

func orDiscard(out io.Writer) io.Writer {
	if out == nil {
		return io.Discard
	}
	return out
}

// invocation is what a command of this package may take in place of its streams.
type invocation struct {
	command.Streams
	Game func(*gameserver.Room)
}

// newParser knows only the command that args start with, if they do. Reading the flags
// of all the others would take most of a short command's time.
func newParser(args []string, options ...kong.Option) (*kong.Kong, error) {
	commands := topCommands()
	if at := slices.IndexFunc(commands, func(c topCommand) bool { return len(args) > 0 && c.name == args[0] }); at >= 0 {
		commands = commands[at : at+1]
	}
	for _, c := range commands {
		options = append(options, kong.DynamicCommand(c.name, c.summary, "", c.flags))
	}
	return kong.New(&supervision{}, append(options,
		kong.Name("tickhall"),
		kong.Description("A dedicated server backend for Godot 4 games.\n\nExample:\n\n  tickhall serve"),
		kong.DefaultEnvars("TICKHALL"),
		kong.Resolvers(kong.ResolverFunc(trimmedVariable), kong.ResolverFunc(secretFromFile)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.ValueFormatter(helpWithDefault),
		flagDefaults(),
	)...)
}
