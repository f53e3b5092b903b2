package console_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestStaffReadABoardAndRemoveAScore(t *testing.T) {
	at := testkit.Database{Dir: t.TempDir()}
	s := open(t, stack.Serve, stack.Options{Database: at})
	db := dbtest.Open(t, database.Location(at))
	_, ada := dbtest.Player(t, db, "ada")
	_, bob := dbtest.Player(t, db, "bob")
	s.must(db.Tx(t.Context(), func(tx *database.Tx) error {
		return boards.Submit(t.Context(), tx, []service.Score{{Board: markup, Character: ada, Score: 1<<53 + 1}, {Board: markup, Character: bob, Score: 5}})
	}))
	b := s.browse()
	b.enter()
	b.click("nav a", "Leaderboards")
	b.click("td a", markup)
	b.seesMarkupAsText("h1")
	b.sees("td", "9,007,199,254,740,993")
	b.act("remove_score_1", "")
	b.sees("p.muted", "1 player")
	b.sees("td", "bob")
	b.click("nav a", "Audit")
	b.sees("td", `9007199254740993 of "ada"`)
}
