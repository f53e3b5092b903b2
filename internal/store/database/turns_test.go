package database_test

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestWritersGetTheirTurnsInOrder(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		db, err := database.Open(t.Context(), database.Location{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		var order []int
		var writers sync.WaitGroup
		gate := make(chan struct{})
		for number := range 20 {
			writers.Go(func() {
				err := db.Tx(t.Context(), func(*database.Tx) error {
					<-gate
					order = append(order, number)
					return nil
				})
				if err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
		}
		close(gate)
		writers.Wait()
		if len(order) != 20 || !slices.IsSorted(order) {
			t.Errorf("the writers went in the order %v", order)
		}
	})
}

func TestSavesAndHeartbeatsPassAQueueOfJoins(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		db, err := database.Open(t.Context(), database.Location{Dir: dir})
		testkit.Must(t, err)
		defer db.Close()
		var order []int
		var writers sync.WaitGroup
		gate := make(chan struct{})
		for number := range 20 {
			through := db
			if number == 19 {
				through = db.Urgent()
			} else if number >= 15 {
				through = db.ForSaves()
			}
			writers.Go(func() {
				_ = through.Tx(t.Context(), func(*database.Tx) error {
					<-gate
					order = append(order, number)
					return nil
				})
			})
			synctest.Wait()
		}
		// Each write lasts until the writers that it woke have queued again, as a real one does.
		for range 20 {
			gate <- struct{}{}
			synctest.Wait()
		}
		writers.Wait()
		if len(order) != 20 || slices.Index(order, 19) > 2 || slices.Index(order, 18) > 9 {
			t.Errorf("the writers went in the order %v", order)
		}
	})
}
