package outbox_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/testkit"
)

var numbers = service.Topic[int]{Name: "number"}

// folder copies numbers into a table, and fails after it has copied a negative one.
func folder(db *database.DB) *outbox.Outbox {
	box := outbox.New(db, slog.New(slog.DiscardHandler))
	outbox.Handle(box, numbers, func(ctx context.Context, tx *database.Tx, all []int) error {
		inserter := tx.Inserter("audit", "done_at", "staff_id", "staff_name", "address", "action", "target_id", "target_name", "detail")
		for _, number := range all {
			if err := inserter.Add(ctx, number, 0, "", "", "", 0, "", ""); err != nil {
				return err
			}
		}
		if err := inserter.Flush(ctx); err != nil || slices.Min(all) >= 0 {
			return err
		}
		return errors.New("a negative number")
	})
	return box
}

func wantFolded(t *testing.T, db *database.DB, appended, want []int, left int) {
	t.Helper()
	var entries []service.OutboxEntry
	for _, number := range appended {
		entries = append(entries, numbers.Entry(number))
	}
	testkit.Must(t, db.Tx(t.Context(), func(tx *database.Tx) error { return outbox.Append(t.Context(), tx, entries) }))
	var folding sync.WaitGroup
	for range 3 {
		folding.Go(func() {
			if err := folder(db).Fold(t.Context(), numbers.Name); err != nil {
				t.Error(err)
			}
		})
	}
	folding.Wait()
	got, err := database.All(t.Context(), db, database.Column[int], `SELECT done_at FROM audit ORDER BY id`)
	testkit.Must(t, err)
	kept, err := database.Column[int](db.QueryRow(t.Context(), `SELECT count(*) FROM outbox`))
	if err != nil || kept != left || !slices.Equal(got, want) {
		t.Errorf("%d were folded and %d kept (%v), want %d in order and %d", len(got), kept, err, len(want), left)
	}
}

func TestSeveralAuthserversFoldEachEntryOnceAndInOrder(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) {
		all := make([]int, 1100)
		for i := range all {
			all[i] = i
		}
		wantFolded(t, db, all, all, 0)
	})
}

func TestAnEntryThatCannotBeFoldedIsKeptAndHoldsUpNoOther(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db *database.DB) { wantFolded(t, db, []int{1, -1, 2, 3}, []int{1, 2, 3}, 1) })
}
