package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longSpan is a positive duration that may also be written in days, as in 7d.
type longSpan time.Duration

func (s *longSpan) UnmarshalText(text []byte) error {
	const day = 24 * time.Hour
	span, err := time.ParseDuration(string(text))
	if digits, inDays := strings.CutSuffix(string(text), "d"); inDays {
		if days, wrong := strconv.ParseInt(digits, 10, 64); wrong == nil && days > 0 && days < math.MaxInt64/int64(day) {
			span, err = time.Duration(days)*day, nil
		}
	}
	if err != nil || span <= 0 {
		return fmt.Errorf("%q is not a length of time; write it like 30m, 12h or 7d", text)
	}
	*s = longSpan(span)
	return nil
}

// moment is a time, in UTC unless it states its offset.
type moment time.Time

func (m *moment) UnmarshalText(text []byte) error {
	for _, layout := range []string{time.RFC3339, time.DateTime, minuteLayout, time.DateOnly} {
		if parsed, err := time.Parse(layout, string(text)); err == nil {
			*m = moment(parsed)
			return nil
		}
	}
	return fmt.Errorf("%q is not a date; write it like 2030-01-31 or 2030-01-31T18:00:00+01:00", text)
}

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
func askPassword(ctx context.Context, run *invocation) (string, error) {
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
