package friends_test

import (
	"io/fs"
	"regexp"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
	"github.com/tickhall/tickhall/migrations"
)

// socialTables are those of friends, parties, guilds, chat and matchmaking.
func socialTables(t *testing.T) (tables []string) {
	t.Helper()
	files, err := fs.Glob(migrations.Files, "*.sql")
	testkit.Must(t, err)
	for _, file := range files {
		if regexp.MustCompile(`friends|guilds|matches`).MatchString(file) {
			text, err := fs.ReadFile(migrations.Files, file)
			testkit.Must(t, err)
			for _, found := range regexp.MustCompile(`CREATE TABLE (\w+)`).FindAllSubmatch(text, -1) {
				tables = append(tables, string(found[1]))
			}
		}
	}
	return tables
}

func TestAGameThatUsesNoneOfItQueriesNoneOfIt(t *testing.T) {
	t.Parallel()
	const joins, heartbeats, readsAtStart = 8, 4, 2
	url := testkit.Postgres(t)
	conn, err := pgx.Connect(t.Context(), url)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, conn.Close(t.Context())) }()
	number := func(query string, args ...any) (value int64) {
		testkit.Must(t, conn.QueryRow(t.Context(), query, args...).Scan(&value))
		return value
	}
	const others = `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()`
	s := stack.Serve(t, stack.Options{Database: testkit.Database{URL: url}})
	// Postgres has a connection's counts once it has ended.
	stop := func() {
		s.Gateway.Stop()
		testkit.Eventually(t, "the connections to end", func() bool { return number(others) == 0 })
	}
	stop()
	_, err = conn.Exec(t.Context(), `SELECT pg_stat_reset()`)
	testkit.Must(t, err)

	s.Gateway.Start()
	ada := offline(t, s.URL)
	for range joins {
		testkit.Must(t, ada.join(service.JoinRequest{Level: "lobby"}).Leave(patiently(t)))
	}
	ada.join(service.JoinRequest{Level: "lobby"})
	for range heartbeats {
		const newest = `SELECT max(seen_at) FROM servers`
		last := number(newest)
		testkit.Eventually(t, "a heartbeat", func() bool { return number(newest) > last })
	}
	equal(t, "connections that listen", number(others+` AND query LIKE 'LISTEN%'`), 0)
	stop()

	const reads = `SELECT seq_scan + coalesce(idx_scan, 0) FROM pg_stat_user_tables WHERE relname = $1`
	equal(t, "reads are counted", number(reads, "tickets") >= joins, true)
	tables := socialTables(t)
	equal(t, "tables were found", len(tables) > 0, true)
	for _, table := range tables {
		// The one row of push_log comes with the queries for tickets and for orders.
		if count := number(reads, table); count > readsAtStart && table != "push_log" {
			t.Errorf("%s was read %d times", table, count)
		}
	}
}
