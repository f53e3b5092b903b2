package accounts_test

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// tickLog collects how late a room's ticks run.
type tickLog struct {
	mu   sync.Mutex
	late []time.Duration
}

func (l *tickLog) game(room *gameserver.Room) {
	room.OnTick(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.late = append(l.late, time.Since(room.Now()))
	})
}

// during returns the ticks a second and the latest tick, while work runs.
func (l *tickLog) during(work func()) (rate float64, latest time.Duration) {
	l.mu.Lock()
	l.late = nil
	l.mu.Unlock()
	start := time.Now()
	work()
	l.mu.Lock()
	defer l.mu.Unlock()
	return float64(len(l.late)) / time.Since(start).Seconds(), slices.Max(append(l.late, 0))
}

// BenchmarkLoginStorm sends 1,000 logins at once to `serve`, each on its own
// connection, while a room runs. The peak memory is the whole process's, so it
// includes the gateway, the room and the 1,000 clients.
func BenchmarkLoginStorm(b *testing.B) {
	for _, kind := range []string{"sqlite", "postgres"} {
		b.Run(kind, func(b *testing.B) {
			var db testkit.Database
			if kind == "postgres" {
				db.URL = testkit.Postgres(b)
			}
			benchmarkLoginStorm(b, db)
		})
	}
}

func benchmarkLoginStorm(b *testing.B, db testkit.Database) {
	const logins, accounts = 1000, 20
	ticks := &tickLog{}
	s := stack.Serve(b, stack.Options{Database: db, Game: ticks.game})
	for i := range accounts {
		s.Register(fmt.Sprint("player", i))
	}
	gateway := &client.Gateway{URL: s.URL}
	_, err := gateway.Guest(b.Context())
	testkit.Must(b, err)
	player, err := gateway.Join(b.Context(), service.JoinRequest{Level: "lobby"}, client.Options{})
	testkit.Must(b, err)
	defer player.Close()

	for b.Loop() {
		idleRate, idleLatest := ticks.during(func() { <-time.After(3 * time.Second) })
		var succeeded atomic.Int64
		rate, latest := ticks.during(func() {
			var storm sync.WaitGroup
			for i := range logins {
				storm.Go(func() {
					err := s.Call("login", "", service.LoginArgs{Username: fmt.Sprint("player", i%accounts), Password: stack.Password}, nil)
					if err == nil {
						succeeded.Add(1)
					} else if fault.From(err).RetryAfter == 0 {
						b.Errorf("a login failed with no time to retry: %v", err)
					}
				})
			}
			storm.Wait()
		})
		var usage syscall.Rusage
		testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		b.ReportMetric(float64(usage.Maxrss)/1024, "peak-MiB")
		b.ReportMetric(float64(succeeded.Load()), "succeeded")
		b.ReportMetric(rate/idleRate, "ticks-vs-idle")
		b.ReportMetric(latest.Seconds()*1000, "latest-tick-ms")
		b.ReportMetric(idleLatest.Seconds()*1000, "idle-latest-tick-ms")
	}
}
