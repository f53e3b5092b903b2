package admin

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickhall/tickhall/cli/internal/command"
)

// terminalOf returns the descriptor of a stream that is a terminal.
func terminalOf(stream any) (descriptor int, ok bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	descriptor = int(file.Fd())
	return descriptor, term.IsTerminal(descriptor)
}

// askPassword takes no flag, which would show in the process list and the shell's history.
func askPassword(ctx context.Context, run *command.Streams) (string, error) {
	terminal, interactive := terminalOf(run.Stdin)
	if !interactive {
		lines := bufio.NewScanner(transform.NewReader(run.Stdin, unicode.BOMOverride(transform.Nop)))
		if !lines.Scan() {
			return "", errors.Join(errors.New("no password was given; pipe it into standard input, or run this in a terminal"), lines.Err())
		}
		return lines.Text(), nil
	}
	// In raw mode Ctrl+C is a key that ends the read, so the echo always comes back.
	cooked, err := term.MakeRaw(terminal)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(terminal, cooked) }()
	prompt := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{run.Stdin, run.Stderr}, "")
	var typed [2]string
	for i, question := range []string{"Password: ", "Again: "} {
		if typed[i], err = prompt.ReadPassword(question); err != nil {
			return "", errors.New("no password was typed; nothing was changed")
		}
	}
	if typed[0] != typed[1] {
		return "", errors.New("the two passwords differ; nothing was changed")
	}
	return typed[0], ctx.Err()
}
