package admin_test

import (
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestBoardCommands(t *testing.T) {
	testkit.EachDatabase(t, func(t *testing.T, at testkit.Database) {
		shell, db := shellOn(t, at), dbtest.Migrated(t, database.Location(at))
		var scores []service.Score
		for i, name := range []string{"ada", "bob", "cyd", "dee"} {
			_, character := dbtest.Player(t, db, name)
			scores = append(scores, service.Score{Board: "kills", Character: character, Score: int64(40 - 10*i)})
		}
		testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) error { return boards.Submit(t.Context(), tx, scores) }))
		shell.prints("kills  highest  never", "boards list")
		shell.prints("4 players.\nRANK  NAME  SCORE\n1     ada   40\n", "boards show kills")
		shell.fails("no board", "boards show deaths")
		shell.fails("0 to 100", "boards show kills --count 101")
		shell.fails("no score", "boards remove kills ada --periods-ago 1")
		shell.prints("Removed the score 40", "boards remove kills ADA")
		shell.fails("no score", "boards remove kills ada")
		shell.prints("Banned", "accounts ban bob --reason cheat")
		shell.prints("Deleted", "accounts delete cyd")
		shell.prints(`"size":1,"rows":[{"rank":1,"name":"dee"`, "boards show kills --around dee --json")
		shell.prints("Unbanned", "accounts unban bob")
		shell.prints("1     bob   30\n2     dee   10\n", "boards show kills")

		got, err := database.All(t.Context(), db, database.Column[string], `SELECT target_name || '/' || detail FROM audit WHERE action = 'remove score'`)
		if want := `ada/40 of "ada", on "kills" in period 1`; err != nil || len(got) != 1 || got[0] != want {
			t.Errorf("the audit has %q and %v, want %q", got, err, want)
		}
	})
}
