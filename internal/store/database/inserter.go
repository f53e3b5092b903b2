package database

import (
	"context"
	"fmt"
	"strconv"
	"strings"
)

// valuesPerStatement is enough to make round trips on Postgres cheap.
const valuesPerStatement = 200

// Placeholder returns the nth placeholder, from 1, of a statement that has many and uses each once, in order.
func (db *DB) Placeholder(n int) string { return placeholder(db.postgres, n) }

// SQLite takes $1 for a name, and its time to find names grows with the square of their count.
func placeholder(postgres bool, n int) string {
	if postgres {
		return "$" + strconv.Itoa(n)
	}
	return "?"
}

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
		values.WriteString(placeholder(in.tx.postgres, i+1))
	}
	_, err := in.tx.Exec(ctx, in.head+values.String()+")", in.pending...)
	in.pending = in.pending[:0]
	return err
}
