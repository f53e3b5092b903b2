package database

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"database/sql"
	"fmt"
	"strconv"
	"strings"
)

// Copied is one table of a finished copy.
type Copied struct {
	Table string `json:"table"`
	Rows  int64  `json:"rows"`
}

// Copy writes a snapshot of from into to, which must hold no data. It reads
// every row back before it commits, so to gets an equal copy or no rows at all.
func Copy(ctx context.Context, from, to *DB) (copied []Copied, err error) {
	if err := from.CheckSchema(ctx); err != nil {
		return nil, err
	}
	if err := to.MigrateIfNew(ctx); err != nil {
		return nil, err
	}
	schema, err := to.Schema(ctx)
	if err != nil {
		return nil, err
	}
	tables, err := lastingTables(ctx, schema.Version)
	if err != nil {
		return nil, err
	}
	err = from.Snapshot(ctx, func(source *Tx) error {
		return to.transact(ctx, to.writes, nil, func(target *Tx) error {
			filled, err := withRows(ctx, target, tables, nil)
			if err != nil {
				return err
			}
			if len(filled) > 0 {
				return fmt.Errorf("the %s already holds data, in the table %q; copy into a new database", to, filled[0])
			}
			for _, t := range tables {
				rows, err := t.copy(ctx, source, target)
				if err != nil {
					return fmt.Errorf("copy the table %q: %w; no rows were kept", t.name, err)
				}
				copied = append(copied, Copied{Table: t.name, Rows: rows})
			}
			return nil
		})
	})
	return copied, err
}

func (t table) copy(ctx context.Context, source, target *Tx) (int64, error) {
	inserter := target.Inserter(strconv.Quote(t.name), t.quotedColumns()...)
	want, err := t.read(ctx, source, func(row []any) error { return inserter.Add(ctx, row...) })
	if err == nil {
		err = inserter.Flush(ctx)
	}
	if err != nil {
		return 0, err
	}
	got, err := t.read(ctx, target, func([]any) error { return nil })
	if err != nil {
		return 0, err
	}
	if got != want {
		return 0, fmt.Errorf("the %d rows read back differ from the %d written; check that nothing else writes to the target", got.rows, want.rows)
	}
	for _, c := range t.columns {
		if c.generated {
			err = copyCounter(ctx, source, target, t.name, c.name)
		}
	}
	return want.rows, err
}

// fingerprint sums up a table's distinct rows in any order, since the two databases sort differently.
type fingerprint struct {
	rows int64
	sum  [sha256.Size]byte
}

func (t table) read(ctx context.Context, tx *Tx, visit func(row []any) error) (fingerprint, error) {
	var total fingerprint
	err := Each(ctx, tx, func(scanned Row) error {
		row := make([]any, len(t.columns))
		into := make([]any, len(row))
		for i := range row {
			into[i] = &row[i]
		}
		if err := scanned.Scan(into...); err != nil {
			return err
		}
		hash := sha256.New()
		for i, c := range t.columns {
			row[i] = c.portable(row[i])
			if blob, ok := row[i].([]byte); ok {
				_, _ = fmt.Fprintf(hash, "%d:%s,", len(blob), blob)
			} else {
				_, _ = fmt.Fprintf(hash, "%#v,", row[i])
			}
		}
		total.rows++
		subtle.XORBytes(total.sum[:], total.sum[:], hash.Sum(nil))
		return visit(row)
	}, fmt.Sprintf(`SELECT %s FROM %q`, strings.Join(t.quotedColumns(), ", "), t.name))
	return total, err
}

// portable undoes what SQLite does to booleans and empty blobs.
func (c column) portable(value any) any {
	if number, ok := value.(int64); ok && c.kind == "BOOLEAN" {
		return number != 0
	}
	if blob, ok := value.([]byte); ok && blob == nil {
		return []byte{}
	}
	return value
}

func (t table) quotedColumns() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = strconv.Quote(c.name)
	}
	return names
}

// copyCounter carries over the last id given out, so that a deleted account's id is never reused.
func copyCounter(ctx context.Context, source, target *Tx, table, column string) error {
	var row *sql.Row
	if source.postgres {
		row = source.QueryRow(ctx, `SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)`, table, column)
	} else {
		row = source.QueryRow(ctx, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, table)
	}
	last, err := Column[int64](row)
	switch {
	case err != nil || last == 0:
	case target.postgres:
		_, err = target.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, $2), $3)`, table, column, last)
	default:
		if _, err = target.Exec(ctx, `DELETE FROM sqlite_sequence WHERE name = $1`, table); err == nil {
			_, err = target.Exec(ctx, `INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)`, table, last)
		}
	}
	return err
}
