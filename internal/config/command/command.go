// Package command is the table of the tickhall commands, and what they share.
// Package cli runs them. The table is here so that a service can add commands
// that use its internal packages, without making those public.
package command

import (
	"io"
	"slices"
	"strings"
)

// Command is a top-level command.
type Command struct {
	Name, Summary string
	// New returns a pointer to a new kong struct.
	New func() any
}

// Streams are a command's input and output. None is nil.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// table is filled before main starts, and only read afterwards.
var table []Command

// Add makes T a top-level command. Call it from the init function of the file
// that declares T. T is a kong struct. It and each of its subcommands has
//
//	Help() string // holds "Example:"
//
// and each leaf has
//
//	Run(ctx context.Context, run *Streams) error // either parameter may be left out
func Add[T any](name, summary string) {
	table = append(table, Command{name, summary, func() any { return new(T) }})
}

// All returns the commands, sorted by name.
func All() []Command {
	return slices.SortedFunc(slices.Values(table), func(a, b Command) int { return strings.Compare(a.Name, b.Name) })
}
