// Package commanddoc_test writes the reference of the commands, and holds the manual to their flags.
package commanddoc_test

import (
	"errors"
	"io"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli"
)

// newParser returns the program's own parser, which its errors lead to.
func newParser(t *testing.T) *kong.Kong {
	t.Helper()
	err := cli.Run(t.Context(), nil, []string{"no-such-command"}, nil, io.Discard, io.Discard)
	misuse, ok := errors.AsType[*kong.ParseError](err)
	if !ok {
		t.Fatalf("cli.Run should wrap kong's error, and gave %v", err)
	}
	return misuse.Context.Kong
}

func leafCommands(t *testing.T) []*kong.Node { return newParser(t).Model.Leaves(true) }
