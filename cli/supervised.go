package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"
)

// supervision is the one flag of every command. It is for the add-on, and not for people.
type supervision struct {
	Supervised bool `hidden:"" help:"Stop when standard input has a line, or ends."`
}

// untilInput returns a context that ends when stdin has a line, or ends. That is how the
// editor's panel stops a command: it works on every system, and also when the editor crashes.
// A second line ends the process at once, since the panel cannot kill the child of a "go run".
func untilInput(ctx context.Context, stdin io.Reader) context.Context {
	// A dead editor reads no log, and writing one must not end the server before it has saved.
	signal.Ignore(syscall.SIGPIPE)
	ctx, stop := context.WithCancel(ctx)
	go func() {
		lines := bufio.NewScanner(stdin)
		lines.Scan()
		stop()
		if lines.Scan() {
			os.Exit(1)
		}
	}()
	return ctx
}
