package directory_test

import (
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/saves"
)

func TestARoomThatIsAheadOfTheDatabaseCannotWrite(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a, ada := f.server("a", "town"), f.player()
		adas := a.admit(ada.join("town"))
		write := func(stored int64, entry service.Entry) error {
			return saves.Write(f.Context(), f.db, service.Batch{Ledger: "room", Stored: stored, Entries: []service.Entry{entry}}, f.now())
		}
		f.ok(write(0, adas.saves(1, "first")))
		f.ok(write(1, adas.saves(2, "in the backup")))
		f.refused(write(3, adas.saves(4, "after a trade that the database lacks")), fault.LeaseLost)
		ada.hasSave("in the backup")
	})
}
