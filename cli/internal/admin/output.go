package admin

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// outputFlags choose between text for people and JSON for scripts.
type outputFlags struct {
	JSON bool `name:"json" help:"Print JSON."`
}

// table prints value as JSON, or else rows in columns.
func (f outputFlags) table(out io.Writer, value any, rows [][]string) error {
	if f.JSON {
		return json.NewEncoder(out).Encode(value)
	}
	return printColumns(out, rows)
}

func printColumns(out io.Writer, rows [][]string) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			// An imported name may hold anything, terminal escapes included.
			if strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsPrint(r) }) {
				row[i] = strconv.Quote(cell)
			}
		}
		if err := printLine(columns, "%s", strings.Join(row, "\t")); err != nil {
			return err
		}
	}
	return columns.Flush()
}

// sentence prints value as JSON, or else one line.
func (f outputFlags) sentence(out io.Writer, value any, format string, args ...any) error {
	return f.table(out, value, [][]string{{fmt.Sprintf(format, args...)}})
}

func printLine(out io.Writer, format string, args ...any) error {
	_, err := fmt.Fprintf(out, format+"\n", args...)
	return err
}

// listed keeps an empty list from printing as null.
func listed[T any](list []T) []T { return append([]T{}, list...) }

func plural[N int | int64](count N, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", count, many)
}

// progressBar redraws one line whenever the percentage changes.
func progressBar(out io.Writer) func(stage string, done, total int) {
	const width = 30
	shown := -1
	return func(stage string, done, total int) {
		if percent := 100 * done / total; percent != shown {
			shown = percent
			_, _ = fmt.Fprintf(out, "\r%-8s [%-*s] %3d%% %d/%d", stage, width, strings.Repeat("#", width*done/total), percent, done, total)
		}
		if done == total {
			shown = -1
			_, _ = fmt.Fprintln(out)
		}
	}
}
