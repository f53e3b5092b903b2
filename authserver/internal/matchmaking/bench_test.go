package matchmaking_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

func onPostgres(b *testing.B) *fixture {
	return newFixture(b, dbtest.Migrated(b, database.Location{URL: testkit.Postgres(b)}), 1)
}

// crowd queues searches that never match: in one pool with ratings far apart, or each in a pool of its own.
func (f *fixture) crowd(count int, pools bool) {
	f.exec(`INSERT INTO searches (id, level, game_version, properties, players, rating, began_at)
		SELECT md5(n::text), 'arena', '', CASE WHEN $2 THEN '{"n":' || n || '}' ELSE '' END, 1, 1e6 + random() * 1e15, $3::bigint + n FROM generate_series(1, $1::int) n`,
		count, pools, f.now().UnixMicro())
	f.exec(`ANALYZE`)
}

// BenchmarkPassOnPostgres includes the reading of the queue.
func BenchmarkPassOnPostgres(b *testing.B) {
	for _, pools := range []bool{false, true} {
		for _, count := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("own pools %t/%d", pools, count), func(b *testing.B) {
				f := onPostgres(b)
				f.crowd(count, pools)
				for b.Loop() {
					f.ok(f.maker.Pass(b.Context()))
				}
			})
		}
	}
}

// BenchmarkTimeToAMatch is from the call of the last player who is needed until their room is stored.
func BenchmarkTimeToAMatch(b *testing.B) {
	for _, count := range []int{0, 10_000} {
		b.Run(fmt.Sprintf("%d others wait", count), func(b *testing.B) {
			f := onPostgres(b)
			f.crowd(count, false)
			ctx, stop := context.WithCancel(b.Context())
			var running sync.WaitGroup
			running.Go(func() { f.maker.Run(ctx) })
			defer running.Wait()
			defer stop()
			var waits []time.Duration
			for b.Loop() {
				_, last := f.player().find(), f.player()
				began := time.Now()
				for last.find(); last.search().IsWaiting; {
					time.Sleep(2 * time.Millisecond)
				}
				waits = append(waits, time.Since(began))
			}
			slices.Sort(waits)
			b.ReportMetric(float64(waits[len(waits)/2].Milliseconds()), "median-ms")
			b.ReportMetric(float64(waits[len(waits)-1].Milliseconds()), "longest-ms")
		})
	}
}

// BenchmarkSeating empties a queue in which everyone can play.
func BenchmarkSeating(b *testing.B) {
	const matches = 200
	f := onPostgres(b)
	for b.Loop() {
		b.StopTimer()
		for range 2 * matches {
			f.player().find()
		}
		b.StartTimer()
		for f.count(`searches WHERE ended_at = 0`) > 0 {
			f.ok(f.maker.Pass(b.Context()))
		}
	}
	b.ReportMetric(float64(matches*b.N)/b.Elapsed().Seconds(), "matches/s")
}
