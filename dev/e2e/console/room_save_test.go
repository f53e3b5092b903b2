package console_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/variant"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestStaffMendAKeyedRoomsSave(t *testing.T) {
	at := testkit.Database{Dir: t.TempDir()}
	s := open(t, stack.Serve, stack.Options{Database: at})
	key := service.RoomSaveKey("farm", markup)
	value, err := variant.Marshal(map[string]any{"crops": []string{"corn", "weed"}})
	s.must(err)
	_, err = dbtest.Open(t, database.Location(at)).Exec(t.Context(), `INSERT INTO records VALUES ($1, $2, 1, FALSE, 0)`, key, value)
	s.must(err)
	b := s.browse()
	b.enter()
	b.click("nav a", "Records")
	b.click("td a", key)
	b.click("button", "Mend")
	b.seesMarkupAsText("dialog h2")
	b.fill("path", "crops[1]")
	b.fill("to", `"rye"`)
	b.click("dialog [type=submit]", "")
	b.sees("pre", `["corn", "rye"]`)
	b.click("nav a", "Audit")
	b.sees("td", `"crops[1]" is "rye", was "weed"`)
}
