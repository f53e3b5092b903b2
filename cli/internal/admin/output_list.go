package admin

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// rowsPerPage is how many rows of a list are held, and lined up together.
const rowsPerPage = 10_000

// listPrinter prints a table, or a JSON array, of any length a page at a time.
type listPrinter struct {
	json bool
	// out keeps its first error for Flush.
	out   *bufio.Writer
	begun bool
}

func (f outputFlags) list(out io.Writer) *listPrinter {
	list := &listPrinter{json: f.JSON, out: bufio.NewWriter(out)}
	if f.JSON {
		_ = list.out.WriteByte('[')
	}
	return list
}

// page prints the items of a slice as JSON, or else rows.
func (l *listPrinter) page(slice any, rows [][]string) error {
	if !l.json {
		return printColumns(l.out, rows)
	}
	var array bytes.Buffer
	if err := json.NewEncoder(&array).Encode(slice); err != nil {
		return err
	}
	items := array.Bytes()[len("[") : array.Len()-len("]\n")]
	if l.begun && len(items) > 0 {
		_ = l.out.WriteByte(',')
	}
	l.begun = true
	_, err := l.out.Write(items)
	return err
}

func (l *listPrinter) end() error {
	if l.json {
		_, _ = l.out.WriteString("]\n")
	}
	return l.out.Flush()
}
