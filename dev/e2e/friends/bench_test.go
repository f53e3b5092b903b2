package friends_test

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	crowdSize, friendsEach = 2000, 50
	changesPerSecond       = 100
)

// BenchmarkPushes has players change their status at a steady rate, and times each
// push from before the call until a friend's socket has it.
func BenchmarkPushes(b *testing.B) {
	for name, open := range map[string]func(testing.TB) string{"postgres": testkit.Postgres, "pgbouncer": stack.PooledPostgres} {
		b.Run(name, func(b *testing.B) {
			url := open(b)
			s, second := twoOfEach(b, url)
			measurePushes(b, database.Location{URL: url}, s.URL, second.URL)
		})
	}
	b.Run("serve", func(b *testing.B) {
		at := testkit.Database{Dir: b.TempDir()}
		measurePushes(b, database.Location(at), stack.ServeProcess(b, stack.Options{Database: at}).URL)
	})
}

func measurePushes(b *testing.B, at database.Location, gateways ...string) {
	crowd := make([]*player, crowdSize)
	for i := range crowd {
		crowd[i] = offline(b, gateways[i%len(gateways)])
	}
	befriendNeighbours(b, dbtest.Open(b, at), crowd)
	began := time.Now()
	delays := make(chan time.Duration, crowdSize)
	for _, p := range crowd {
		p.listen()
		go timeStatuses(b.Context(), p, began, delays)
	}
	var calls sync.WaitGroup
	pace := time.NewTicker(time.Second / changesPerSecond)
	defer pace.Stop()
	var all []time.Duration
	changes := 0
	for ; b.Loop(); changes++ {
		for waiting := true; waiting; {
			select {
			case <-pace.C:
				waiting = false
			case delay := <-delays:
				all = append(all, delay)
			}
		}
		p, status := crowd[changes*37%crowdSize], strconv.FormatInt(int64(time.Since(began)), 10)
		calls.Go(func() {
			if err := p.try("set_presence", service.PresenceArgs{Status: &status}); err != nil {
				b.Error(err)
			}
		})
	}
	for giveUp := patiently(b); len(all) < changes*friendsEach; {
		select {
		case delay := <-delays:
			all = append(all, delay)
		case <-giveUp.Done():
			b.Fatalf("%d of %d pushes came", len(all), changes*friendsEach)
		}
	}
	calls.Wait()
	slices.Sort(all)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(all)), "pushes")
	b.ReportMetric(all[len(all)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(all[len(all)*99/100].Seconds()*1000, "p99-ms")
}

func befriendNeighbours(b *testing.B, db *database.DB, crowd []*player) {
	testkit.Must(b, db.Tx(b.Context(), func(tx *database.Tx) error {
		links := tx.Inserter("friend_links", "account_id", "other_id", "accepted")
		for i, p := range crowd {
			for step := 1; step <= friendsEach/2; step++ {
				other := crowd[(i+step)%len(crowd)]
				testkit.Must(b, links.Add(b.Context(), p.Account, other.Account, true))
				testkit.Must(b, links.Add(b.Context(), other.Account, p.Account, true))
			}
		}
		return links.Flush(b.Context())
	}))
}

func timeStatuses(ctx context.Context, p *player, began time.Time, delays chan<- time.Duration) {
	for {
		push, err := p.pushes.Next(ctx, service.PushPresence)
		var friend service.Friend
		if err != nil || json.Unmarshal(push.Body, &friend) != nil {
			return
		}
		if sent, err := strconv.ParseInt(friend.Status, 10, 64); err == nil {
			delays <- time.Since(began) - time.Duration(sent)
		}
	}
}
