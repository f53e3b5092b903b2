//go:build long

package faults_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var soakTime = flag.Duration("soak", 20*time.Minute, "how long players come and go")

const (
	visitors = 12
	samples  = 40
	// heapSlack is how far a service's heap after a collection may rise, in KiB.
	heapSlack = 512
	// goroutineSlack allows for pooled connections, whose number varies.
	goroutineSlack = 5
)

// watched is a service and what was measured of it.
type watched struct {
	*stack.Service
	name       string
	goroutines float64
	heaps      []float64
}

func TestSoak(t *testing.T) {
	url, game := testkit.Postgres(t), scriptedGame(t)
	w := newWorld(t, stack.Split, stack.Options{
		Database:  testkit.Database{URL: url},
		GameFlags: []string{"--grace=5s", "--empty-room-timeout=5s", "--batch-from=6"},
		// Each connection keeps its own statements. A small pool is full early, and not only when the machine gets busy.
		AuthFlags: []string{"--database-url", url + "&pool_max_conns=4"},
	})
	services := []*watched{
		{Service: w.Game, name: "game server 1"},
		{Service: w.AddGameServer("--levels", game+"/levels", "--max-godots=32"), name: "game server 2, scripted"},
		{Service: w.Auth, name: "authserver"}, {Service: w.Gateway, name: "gateway"},
	}
	// The spare's goroutines are there at the end too.
	testkit.Eventually(t, "a spare Godot", func() bool { return len(stack.GodotsOn(game)) > 0 })
	for _, s := range services {
		s.goroutines = w.metric(s.Service, "go_goroutines")
	}

	open, closeDoors := context.WithCancel(t.Context())
	var (
		crowd  sync.WaitGroup
		visits atomic.Int64
	)
	defer crowd.Wait()
	defer closeDoors()
	for seed := range uint64(visitors) {
		crowd.Go(func() { visits.Add(comeAndGo(open, w, rand.New(rand.NewPCG(seed, 0)))) })
	}
	testkit.Eventually(t, "the first visit to be banked", w.hasConfirmedDigs)
	ticks := time.Tick(*soakTime / samples)
	for range samples {
		<-ticks
		for _, s := range services {
			for range 2 { // What a sync.Pool holds outlives one collection.
				w.Get(s.AdminURL + "/debug/pprof/heap?gc=1")
			}
			s.heaps = append(s.heaps, w.metric(s.Service, "go_memstats_heap_alloc_bytes")/1024)
		}
		w.audit()
	}
	closeDoors()
	crowd.Wait()

	testkit.Eventually(t, "every lease to be let go", func() bool { return w.count("leases WHERE holder IS NOT NULL") == 0 })
	for _, game := range services[:2] {
		testkit.Eventually(t, game.name+" to have no room, player, socket, lease or Godot", func() bool {
			return w.metric(game.Service, "tickhall_rooms")+w.metric(game.Service, "tickhall_players")+
				w.metric(game.Service, "tickhall_play_sockets")+w.metric(game.Service, "tickhall_leases")+
				w.metric(game.Service, "tickhall_godots") == 0
		})
	}
	testkit.Eventually(t, "the directory to list no room", func() bool { return w.count("rooms") == 0 })
	testkit.Eventually(t, "only the spare Godot to be left", func() bool { return len(stack.GodotsOn(game)) == 1 })
	fmt.Printf("%d visits by %d accounts in %v; %d gold, all of it dug\n\n", visits.Load(), w.count("accounts"), *soakTime, w.audit())
	fmt.Println("| service | heap, second quarter | last quarter | goroutines before | after |\n|---|---|---|---|---|")
	for _, s := range services {
		s.judge(w)
	}
}

// judge leaves out the first quarter, in which pools and caches fill.
func (s *watched) judge(w *world) {
	var goroutines float64
	testkit.Eventually(w.t, s.name+" to end its goroutines", func() bool {
		goroutines = w.metric(s.Service, "go_goroutines")
		return goroutines <= s.goroutines+goroutineSlack
	})
	early, late := median(s.heaps[samples/4:samples/2]), median(s.heaps[samples*3/4:])
	fmt.Printf("| %s | %.0f KiB | %.0f KiB | %.0f | %.0f |\n", s.name, early, late, s.goroutines, goroutines)
	if late > early+heapSlack {
		w.t.Errorf("the heap of %s grew, in KiB: %.0f", s.name, s.heaps)
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (w *world) hasConfirmedDigs() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.ContainsFunc(slices.Collect(maps.Values(w.confirmed)), func(digs int64) bool { return digs > 0 })
}
