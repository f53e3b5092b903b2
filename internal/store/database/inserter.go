package database

import (
	"context"
	"fmt"
	"strings"
)

// valuesPerStatement trades round trips on Postgres against the SQLite driver,
// whose time to bind grows with the square of this.
const valuesPerStatement = 200

// Inserter adds many rows to one table with few statements.
type Inserter struct {
	tx      *Tx
	head    string
	width   int
	pending []any
}

// Inserter returns an Inserter. The names go into SQL as they are.
func (tx *Tx) Inserter(table string, columns ...string) *Inserter {
	return &Inserter{tx: tx, head: fmt.Sprintf("INSERT INTO %s (%s) VALUES ", table, strings.Join(columns, ", ")), width: len(columns)}
}

// Add takes one value for each column. The row may wait until Flush.
func (in *Inserter) Add(ctx context.Context, row ...any) error {
	if in.pending = append(in.pending, row...); len(in.pending) < valuesPerStatement {
		return nil
	}
	return in.Flush(ctx)
}

// Flush writes the rows that wait.
func (in *Inserter) Flush(ctx context.Context) error {
	if len(in.pending) == 0 {
		return nil
	}
	var values strings.Builder
	for i := range in.pending {
		switch {
		case i == 0:
			values.WriteString("(")
		case i%in.width == 0:
			values.WriteString("), (")
		default:
			values.WriteString(", ")
		}
		fmt.Fprintf(&values, "$%d", i+1)
	}
	_, err := in.tx.Exec(ctx, in.head+values.String()+")", in.pending...)
	in.pending = in.pending[:0]
	return err
}
