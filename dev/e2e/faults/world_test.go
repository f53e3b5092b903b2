package faults_test

import (
	"database/sql"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"

	"github.com/tickhall/tickhall/dev/e2e/faults/mine"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/testkit"
)

// world is a stack of processes that run the mine, and what it has promised to players.
type world struct {
	*stack.Stack
	t  *testing.T
	db *sql.DB

	mu sync.Mutex
	// confirmed has the digs that each account was told are stored.
	confirmed map[int64]int64
}

func mineBinary(t *testing.T) string {
	return testkit.Build(t, testkit.Root("dev", "e2e", "faults", "testdata", "mine"))
}

func newWorld(t *testing.T, start func(testing.TB, stack.Options) *stack.Stack, options stack.Options) *world {
	t.Helper()
	options.Binary = mineBinary(t)
	if options.Database == (testkit.Database{}) {
		options.Database.URL = testkit.Postgres(t)
	}
	driver, source := "pgx", options.Database.URL
	if source == "" {
		driver, source = "sqlite", filepath.Join(options.Database.Dir, "tickhall.db")+"?_pragma=busy_timeout(30000)"
	}
	db, err := sql.Open(driver, source)
	testkit.Must(t, err)
	db.SetMaxIdleConns(0)
	t.Cleanup(func() { _ = db.Close() })
	return &world{Stack: start(t, options), t: t, db: db, confirmed: map[int64]int64{}}
}

// confirm notes a promise, and returns the highest so far. With 0 digs, it is that the account exists.
func (w *world) confirm(account, digs int64) int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.confirmed[account] = max(w.confirmed[account], digs)
	return w.confirmed[account]
}

func (w *world) count(query string) (count int) {
	w.t.Helper()
	testkit.Must(w.t, w.db.QueryRow("SELECT count(*) FROM "+query).Scan(&count))
	return count
}

// wallets reads every account's save, as of one moment.
func (w *world) wallets() map[int64]mine.Wallet {
	w.t.Helper()
	rows, err := w.db.Query("SELECT id, data FROM accounts LEFT JOIN saves ON account_id = id")
	testkit.Must(w.t, err)
	defer func() { _ = rows.Close() }()
	wallets := map[int64]mine.Wallet{}
	for rows.Next() {
		var (
			account int64
			data    []byte
			save    struct {
				Parts struct{ Wallet mine.Wallet } `json:"parts"`
			}
		)
		testkit.Must(w.t, rows.Scan(&account, &data))
		if len(data) > 0 {
			testkit.Must(w.t, variant.Unmarshal(data, &save))
		}
		wallets[account] = save.Parts.Wallet
	}
	testkit.Must(w.t, rows.Err())
	return wallets
}

// audit checks the database against every promise so far, and returns the gold in it.
func (w *world) audit() (gold int64) {
	w.t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	wallets := w.wallets()
	for account, digs := range w.confirmed {
		if wallet, exists := wallets[account]; !exists || wallet.Digs < digs {
			w.t.Errorf("account %d was confirmed with %d digs; it has %d (exists: %v)", account, digs, wallet.Digs, exists)
		}
	}
	var dug int64
	for _, wallet := range wallets {
		gold, dug = gold+wallet.Gold, dug+wallet.Digs*mine.Yield
	}
	if gold != dug || dug == 0 {
		w.t.Errorf("the saves hold %d gold, and %d was dug", gold, dug)
	}
	return gold
}

// metric reads one series, such as go_goroutines, from a service's admin listener.
func (w *world) metric(of *stack.Service, series string) float64 {
	w.t.Helper()
	_, page := w.Get(of.AdminURL + "/metrics")
	_, rest, _ := strings.Cut(page, "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		w.t.Fatalf("no metric %s: %v", series, err)
	}
	return value
}
