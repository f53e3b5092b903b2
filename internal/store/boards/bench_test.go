package boards_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/store/outbox"
	"github.com/tickhall/tickhall/internal/testkit"
)

const small, large = 100_000, 1_000_000

// filledWorld gives every player a score on two boards. On "equal", all have the same score at the same moment.
func filledWorld(b *testing.B, players int64) *world {
	w := newWorld(b, dbtest.Migrated(b, database.Location{URL: testkit.Postgres(b)}), int(players))
	w.exec(`ANALYZE`)
	w.fold(declared("spread", "sum", 0))
	for _, board := range []string{"equal", "spread"} {
		var changes []service.BoardChange
		for id := int64(1); id <= players; id++ {
			score := int64(7)
			if board == "spread" {
				score = rand.Int64N(1 << 40)
			}
			if changes = append(changes, scored(board, id, score, monday)); len(changes) == 50_000 {
				w.fold(changes...)
				changes = nil
			}
		}
	}
	return w
}

// BenchmarkBoards ignores b.N, since filling its databases takes minutes. Run it with -benchtime 1x.
func BenchmarkBoards(b *testing.B) {
	few, many := filledWorld(b, small), filledWorld(b, large)
	dbtest.SetFsync(b, many.db, "on")
	b.Run("rank/equal", func(b *testing.B) { compareRanks(b, "equal", few, many) })
	b.Run("rank/spread", func(b *testing.B) { compareRanks(b, "spread", few, many) })
	b.Run("intake", func(b *testing.B) { measureIntake(b, many) })
	b.Run("rank/spread_after_intake", func(b *testing.B) { compareRanks(b, "spread", few, many) })
	b.Run("delete_1000", func(b *testing.B) {
		many.exec(`DELETE FROM characters WHERE id <= 1000`)
		b.ResetTimer()
		if rows := many.read(service.BoardQuery{Board: "equal", Around: fmt.Sprint("p", large)}).Rows; rows[0].Rank != large-1000 {
			b.Errorf("the last is %v", rows)
		}
	})
}

// compareRanks reads the two worlds in turns, so that a busy machine slows both alike.
func compareRanks(b *testing.B, board string, few, many *world) {
	const reads = 500
	took := map[int64][]float64{}
	for range reads {
		for players, w := range map[int64]*world{small: few, large: many} {
			id, began := 6+rand.Int64N(players-10), time.Now()
			rows := w.read(service.BoardQuery{Board: board, Around: fmt.Sprint("p", id), Count: 5}).Rows
			took[players] = append(took[players], time.Since(began).Seconds()*1000)
			if len(rows) < 6 || board == "equal" && (rows[5].Rank != id || rows[5].Character != id) {
				b.Fatalf("around p%d: %v", id, rows)
			}
		}
	}
	slices.Sort(took[small])
	slices.Sort(took[large])
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[small][reads/2], "ms-100k")
	b.ReportMetric(took[large][reads/2], "ms-1M")
	b.ReportMetric(took[large][reads*99/100], "ms-1M-p99")
	b.ReportMetric(took[large][reads/2]/took[small][reads/2], "ratio")
}

// measureIntake times scores from rooms' transactions to their ranks. Each moves a random player far.
func measureIntake(b *testing.B, w *world) {
	const rooms, batches, inBatch = 4, 500, 20
	box := outbox.New(w.db, slog.Default())
	outbox.Handle(box, service.BoardChanges, boards.Fold)
	ctx, stop := context.WithCancel(b.Context())
	var folder sync.WaitGroup
	defer folder.Wait()
	defer stop()
	folder.Go(func() { box.Run(ctx) })
	var group errgroup.Group
	for range rooms {
		group.Go(func() (err error) {
			for i := 0; i < batches && err == nil; i++ {
				var entries []service.OutboxEntry
				for range inBatch {
					entries = append(entries, service.BoardChanges.Entry(scored("spread", 1+rand.Int64N(large), rand.Int64N(1<<39), monday)))
				}
				err = w.db.Tx(ctx, func(tx *database.Tx) error { return outbox.Append(ctx, tx, entries) })
				box.Wake()
			}
			return err
		})
	}
	testkit.Must(b, group.Wait())
	testkit.Must(b, box.Fold(ctx, service.BoardChanges.Name))
	b.ReportMetric(rooms*batches*inBatch/b.Elapsed().Seconds(), "scores/s")
}
