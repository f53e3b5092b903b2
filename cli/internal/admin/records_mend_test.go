package admin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestARecordIsMendedOnlyWhileNoServerHoldsIt(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		db, shell := dbtest.Migrated(t, database.Location(at)), shellOn(t, at)
		exec := func(statement string, arguments ...any) {
			_, err := db.Exec(t.Context(), statement, arguments...)
			testkit.Must(t, err)
		}
		value, err := variant.Marshal(map[string]any{"gold": 5})
		testkit.Must(t, err)
		for key, value := range map[string][]byte{"bank": value, "@rooms/farm/ada": value, "@boards/cup": value, "@rooms/farm/bo": []byte("junk")} {
			exec(`INSERT INTO records VALUES ($1, $2, 3, TRUE, 0)`, key, value)
		}
		exec(`INSERT INTO record_leases VALUES ('bank', 'server', 1, 1, 0, 0), ('@rooms/farm/ada', 'server', 2, 1, 0, 0)`)
		shell.fails("is changing", "records mend bank gold --to 1")
		shell.fails("is open", "records mend @rooms/farm/ada --reset")
		exec(`DELETE FROM record_leases`)

		shell.fails("Tickhall's own", "records mend @boards/cup --reset")
		shell.fails("no record", "records mend bnak gold --to 1")
		shell.fails("one change", "records mend bank gold --reset")
		shell.fails("one change", "records mend bank")
		shell.fails("the limit is", "records mend bank gold --to", fmt.Sprintf("%q", strings.Repeat("x", service.MaxRecord)))
		shell.fails("key that is text", "records mend @rooms/farm/ada [7] --to 1")
		shell.fails("only be reset", "records mend @rooms/farm/bo gold --to 1")
		shell.prints("junk", "records mend @rooms/farm/bo --reset")
		shell.fails("no record", "records show @rooms/farm/bo")

		exec(`DELETE FROM audit`)
		shell.prints("Mended", "records mend bank [7] --to true")
		shell.prints("Mended", "records mend bank gold --remove")
		shell.prints(`"version":5,"public":true,"bytes":24,"value":"{7: true}"`, "records show bank --json")
		got, err := database.All(t.Context(), db, database.Column[string], `SELECT detail FROM audit WHERE action = 'mend record' ORDER BY id`)
		if want := []string{`"bank": "[7]" is true, was not there`, `"bank": "gold" is removed, was 5`}; err != nil || !slices.Equal(got, want) {
			t.Errorf("the audit has %q and %v, want %q", got, err, want)
		}
	})
}
