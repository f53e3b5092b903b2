package saves

import (
	"context"
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// column is one field of a batch's entries, as SQL sees it.
type column struct {
	name, postgresType string
	one                func(service.Entry) any
	all                func([]service.Entry) any
}

var accountColumn = columnOf("account", "bigint", func(e service.Entry) int64 { return e.Account })

func columnOf[T any](name, postgresType string, field func(service.Entry) T) column {
	return column{
		name: name, postgresType: postgresType,
		one: func(entry service.Entry) any { return field(entry) },
		all: func(entries []service.Entry) any {
			values := make([]T, len(entries))
			for i, entry := range entries {
				values[i] = field(entry)
			}
			return values
		},
	}
}

// execEach runs a statement in which %s is the entries, as a table named e, and
// counts the rows that changed. Postgres gets them all in one round trip.
// SQLite has neither arrays nor round trips, and gets one at a time.
func execEach(ctx context.Context, tx *database.Tx, entries []service.Entry, statement string, columns ...column) (int, error) {
	if len(entries) == 0 {
		return 0, nil
	}
	postgres := tx.ForUpdate() != ""
	selected, args := make([]string, len(columns)), make([]any, len(columns))
	for i, c := range columns {
		if postgres {
			selected[i], args[i] = fmt.Sprintf("unnest($%d::%s[]) AS %s", i+1, c.postgresType, c.name), c.all(entries)
		} else {
			selected[i] = fmt.Sprintf("$%d AS %s", i+1, c.name)
		}
	}
	statement = fmt.Sprintf(statement, "(SELECT "+strings.Join(selected, ", ")+") AS e")
	if postgres {
		changed, err := tx.Exec(ctx, statement, args...)
		return int(changed), err
	}
	changed, err := tx.ExecEach(ctx, statement, len(entries), func(entry int) []any {
		for i, c := range columns {
			args[i] = c.one(entries[entry])
		}
		return args
	})
	return int(changed), err
}
