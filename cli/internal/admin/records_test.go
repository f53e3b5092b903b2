package admin_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestRecordsAndDeliveriesAreReadSentAndCopied(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		ctx, db, shell := t.Context(), dbtest.Migrated(t, database.Location(at)), shellOn(t, at)
		dbtest.Player(t, db, "ada")
		value, err := variant.Marshal(map[string]any{"gold": 1<<53 + 1})
		testkit.Must(t, err)
		testkit.Must(t, db.Tx(ctx, func(tx *database.Tx) error {
			for i := range 101 {
				if _, err := tx.Exec(ctx, `INSERT INTO records VALUES ($1, $2, 3, TRUE, 0)`, fmt.Sprint("guilds/", i), value); err != nil {
					return err
				}
			}
			if _, err := tx.Exec(ctx, `INSERT INTO counters VALUES ('kills', 12)`); err != nil {
				return err
			}
			return outbox.Add(ctx, tx, service.Additions, service.Addition{Key: "kills", Amount: 1})
		}))
		shell.fails("write a Dictionary", "deliveries send ada", "[1]")
		shell.fails("the limit is", "deliveries send ada", fmt.Sprintf(`{"text": %q}`, strings.Repeat("x", service.MaxDelivery)))
		shell.fails("no character", "deliveries send bo", "{}")
		shell.prints(`Sent to "ada"`, "deliveries send ADA", `{"gold": 100}`)
		audited, err := database.All(ctx, db, database.Column[string], `SELECT action || '/' || detail FROM audit`)
		if err != nil || len(audited) != 1 || audited[0] != `deliver/ada: {"gold": 100}` {
			t.Errorf("the audit has %q (%v)", audited, err)
		}

		copied := testkit.Database{Dir: t.TempDir()}
		tables, err := database.Copy(ctx, db, dbtest.Open(t, database.Location(copied)))
		if err != nil || !strings.Contains(fmt.Sprint(tables), "{outbox 1}") {
			t.Errorf("copied %v (%v)", tables, err)
		}
		for _, shell := range []databaseShell{shell, shellOn(t, copied)} {
			shell.prints("guilds/99", "records list guilds/")
			shell.prints(`[{"key":"guilds/99","version":3,"public":true,"bytes":32}]`, "records list guilds/99 --json")
			shell.prints(`{"gold": 9007199254740993}`, "records show guilds/7")
			shell.fails("no record", "records show guilds/777")
			shell.prints("kills  12", "records counters")
			shell.prints(`{"gold": 100}`, "deliveries list ada")
		}
	})
}
