package admin

import (
	"bufio"
	"encoding/json"
	"io"
)

// rowsPerPage is how many rows of a list are lined up together.
const rowsPerPage = 10_000

// listPrinter prints a table, or a JSON array, of any length in bounded memory.
type listPrinter struct {
	format outputFlags
	// out keeps its first error for Flush.
	out   *bufio.Writer
	page  [][]string
	begun bool
}

func (f outputFlags) list(out io.Writer, heading ...string) *listPrinter {
	list := &listPrinter{format: f, out: bufio.NewWriter(out), page: [][]string{heading}}
	if f.JSON {
		_ = list.out.WriteByte('[')
	}
	return list
}

func (l *listPrinter) add(value any, row ...string) error {
	if !l.format.JSON {
		if l.page = append(l.page, row); len(l.page) < rowsPerPage {
			return nil
		}
		return l.printPage()
	}
	if l.begun {
		_ = l.out.WriteByte(',')
	}
	l.begun = true
	text, err := json.Marshal(value)
	if err == nil {
		_, err = l.out.Write(text)
	}
	return err
}

func (l *listPrinter) printPage() error {
	defer func() { l.page = l.page[:0] }()
	return l.format.table(l.out, nil, l.page)
}

func (l *listPrinter) end() error {
	if l.format.JSON {
		_, _ = l.out.WriteString("]\n")
	} else if err := l.printPage(); err != nil {
		return err
	}
	return l.out.Flush()
}
