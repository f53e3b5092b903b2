package belongings_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/belongings"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

const altName = "Adalind"

// world is a database with the accounts ada and bo.
type world struct {
	*testing.T
	db      *database.DB
	store   *account.Store
	ada, bo service.Session
	alt     int64
}

func newWorld(t *testing.T, db *database.DB) *world {
	w := &world{T: t, db: db, store: account.NewStore(db, account.Config{Play: belongings.Play()})}
	guest := func() service.Session {
		session, err := w.store.Guest(t.Context(), service.AccountCall[service.GuestArgs]{})
		testkit.Must(t, err)
		return session
	}
	w.bo = guest()
	// No other number in the tables looks like an id over 500.
	testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) (err error) {
		for id := int64(0); id < 500 && err == nil; {
			id, err = tx.TakeID(t.Context(), "accounts")
		}
		return err
	}))
	w.ada = guest()
	_, err := w.store.CreateCharacter(t.Context(), asAda(w, service.CreateCharacterArgs{Name: altName}))
	testkit.Must(t, err)
	w.alt, err = database.Column[int64](db.QueryRow(t.Context(), `SELECT id FROM characters WHERE name = $1`, altName))
	testkit.Must(t, err)
	return w
}

func asAda[Args any](w *world, args Args) service.AccountCall[Args] {
	return service.AccountCall[Args]{Token: w.ada.AccessToken, Args: args}
}

func (r row) namesAda() bool {
	return regexp.MustCompile(`:(ada|alt|name)`).MatchString(r.values)
}

func (w *world) insert(r row) {
	var arguments []any
	if strings.Contains(r.values, ":bytes") {
		encoded, err := variant.Marshal(map[string]int{"gold": 1})
		testkit.Must(w, err)
		arguments = append(arguments, encoded)
	}
	values := strings.NewReplacer(":ada", fmt.Sprint(w.ada.Account.ID), ":alt", fmt.Sprint(w.alt), ":name", w.ada.Account.Name,
		":bo", fmt.Sprint(w.bo.Account.ID), ":bytes", "$1", ":later", "4000000000000000").Replace(r.values)
	if _, err := w.db.Exec(w.Context(), `INSERT INTO `+r.table+` `+values, arguments...); err != nil {
		w.Fatalf("the row for %s does not fit: %v", r.table, err)
	}
}

func (w *world) export() string {
	export, err := w.store.Export(w.Context(), asAda(w, service.Empty{}))
	testkit.Must(w, err)
	text, err := json.Marshal(export)
	testkit.Must(w, err)
	return string(text)
}

// contents gives each row of a table as text.
func contents(t testing.TB, db *database.DB, table string, columns int) []string {
	t.Helper()
	all, err := database.All(t.Context(), db, func(scanned database.Row) (string, error) {
		cells, into := make([][]byte, columns), make([]any, columns)
		for i := range cells {
			into[i] = &cells[i]
		}
		err := scanned.Scan(into...)
		return fmt.Sprintf("%q", cells), err
	}, `SELECT * FROM `+table)
	testkit.Must(t, err)
	return all
}

// readSchema gives the count of each table's columns. It fails for a table that rows lacks, or in which ada could have a row and has none.
func readSchema(t *testing.T) map[string]int {
	columns := map[string]int{}
	testkit.Must(t, database.Each(t.Context(), dbtest.Migrated(t, database.Location{Dir: t.TempDir()}), func(scanned database.Row) error {
		var table string
		var count int
		var isOwned bool
		err := scanned.Scan(&table, &count, &isOwned)
		columns[table] = count
		if !slices.Contains(madeByStore, table) && !slices.ContainsFunc(rows, func(r row) bool { return r.table == table && (r.namesAda() || !isOwned) }) {
			t.Errorf("add the table %s to rows_test.go, with a row of ada's if a player can have one", table)
		}
		return err
	}, `SELECT t.name, (SELECT count(*) FROM pragma_table_info(t.name)), t.sql LIKE '%account%' OR t.sql LIKE '%character%'
		FROM sqlite_schema t WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE '%version%'`))
	return columns
}

func TestExportCopyAndDeletionForgetNoTable(t *testing.T) {
	schema := readSchema(t)
	dbtest.EachLocation(t, func(t *testing.T, at database.Location) {
		w := newWorld(t, dbtest.Migrated(t, at))
		for _, r := range rows {
			before := w.export()
			if w.insert(r); r.namesAda() && (w.export() != before) != (r.whyNotExported == "") {
				t.Errorf("ada's export must show this, unless the row says why not: %s %s", r.table, r.values)
			}
		}
		other := database.Location{Dir: t.TempDir()}
		if at.URL == "" {
			other = database.Location{URL: testkit.Postgres(t)}
		}
		w.checkCopy(schema, dbtest.Open(t, other))
		w.checkDeletion(schema)
	})
}

// checkCopy only counts, since Copy compares the rows that it knows of. A backup is a copy too.
func (w *world) checkCopy(schema map[string]int, target *database.DB) {
	_, err := database.Copy(w.Context(), w.db, target)
	testkit.Must(w, err)
	for table, columns := range schema {
		want := len(contents(w, w.db, table, columns))
		if slices.ContainsFunc(rows, func(r row) bool { return r.table == table && r.isLive }) {
			want = 0
		}
		if got := len(contents(w, target, table, columns)); got != want {
			w.Errorf("the copy of %s has %d rows, want %d", table, got, want)
		}
	}
}

func (w *world) checkDeletion(schema map[string]int) {
	_, err := w.store.DeleteOwn(w.Context(), asAda(w, service.DeleteAccountArgs{}))
	testkit.Must(w, err)
	// An id between commas is the address of a push, such as that of the deletion itself.
	trace := regexp.MustCompile(fmt.Sprintf(`[":](%d|%d)[",}]|%s|%s`, w.ada.Account.ID, w.alt, regexp.QuoteMeta(w.ada.Account.Name), altName))
	for table, columns := range schema {
		isKept := slices.ContainsFunc(rows, func(r row) bool { return r.table == table && r.whyKept != "" })
		if left := contents(w, w.db, table, columns); slices.ContainsFunc(left, trace.MatchString) != isKept {
			w.Errorf("%s must lose all that names ada, unless its row says why not; it has %s", table, left)
		}
	}
}
