package boards_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/testkit"
)

const day = 24 * time.Hour

var monday = time.Date(2030, time.January, 7, 0, 0, 0, 0, time.UTC)

// world has the characters p1, p2 and so on. Character n is of the account n + accountShift.
type world struct {
	testing.TB
	db  *database.DB
	now time.Time
}

const accountShift = 10_000_000

func newWorld(tb testing.TB, db *database.DB, players int) *world {
	tb.Helper()
	w := &world{TB: tb, db: db, now: monday}
	const numbers = `WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) `
	w.exec(numbers+`INSERT INTO accounts (id, name, name_key, device_key, created_at, seen_at) SELECT i + $2, 'a' || i, 'a' || i, $3, 0, 0 FROM n`,
		players, accountShift, []byte{1})
	w.exec(numbers+`INSERT INTO characters (id, account_id, name, name_key, chosen, created_at) SELECT i, i + $2, 'p' || i, 'p' || i, TRUE, 0 FROM n`,
		players, accountShift)
	return w
}

func (w *world) exec(query string, args ...any) {
	w.Helper()
	_, err := w.db.Exec(w.Context(), query, args...)
	testkit.Must(w, err)
}

func (w *world) fold(changes ...service.BoardChange) {
	w.Helper()
	testkit.Must(w, w.db.Tx(w.Context(), func(tx *database.Tx) error { return boards.Fold(w.Context(), tx, changes) }))
}

func declared(name, keep string, every time.Duration) service.BoardChange {
	return service.BoardChange{Declare: &service.Board{Name: name, Keep: keep, Resets: "season", Origin: monday.UnixMicro(), Every: every.Microseconds()}}
}

func scored(board string, character, score int64, at time.Time) service.BoardChange {
	return service.BoardChange{Score: &service.Score{Board: board, Character: character, Score: score, At: at.UnixMicro()}}
}

func (w *world) ban(character int64, until time.Time) {
	w.Helper()
	w.exec(`UPDATE accounts SET banned_until = $2 WHERE id = $1`, character+accountShift, until.UnixMicro())
}

func (w *world) read(query service.BoardQuery) service.Standings {
	w.Helper()
	standings, err := boards.Read(w.Context(), w.db, query, w.now)
	testkit.Must(w, err)
	return standings
}

func text(rows []service.BoardRow) string {
	var parts []string
	for _, row := range rows {
		parts = append(parts, fmt.Sprintf("%d.%s=%d", row.Rank, row.Name, row.Score))
	}
	return strings.Join(parts, " ")
}

func (w *world) wantTop(board string, periodsAgo int64, want string) {
	w.Helper()
	if got := text(w.read(service.BoardQuery{Board: board, PeriodsAgo: periodsAgo, Count: 100}).Rows); got != want {
		w.Errorf("%s, %d periods ago, has %q, want %q", board, periodsAgo, got, want)
	}
}
