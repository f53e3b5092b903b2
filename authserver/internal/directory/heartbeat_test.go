package directory_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/directory"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
)

func TestJoinsThatWaitForTheDatabaseDoNotMakeTheirServerLookSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, dbtest.Migrated(t, database.Location{Dir: t.TempDir()}), directory.Config{})
		s, players := f.server("one", "town"), []player{f.player(), f.player(), f.player()}
		var waiting sync.WaitGroup
		f.ok(f.db.Tx(t.Context(), func(*database.Tx) error {
			for _, p := range players {
				waiting.Go(func() {
					if _, err := p.try(service.JoinRequest{Level: "town"}); err != nil {
						t.Error(err)
					}
				})
			}
			synctest.Wait()
			waiting.Go(func() { s.beat() })
			synctest.Wait()
			f.pass(6 * time.Second)
			return nil
		}))
		waiting.Wait()
	})
}
