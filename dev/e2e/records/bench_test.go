// Package records_test measures updates of records, in real rooms on two game servers and Postgres.
package records_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/database/dbtest"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A run has each room keep AtOnce updates going, of one key or else of a new one each time.
type run struct {
	Key    string
	AtOnce int
}

const runTime = 5 * time.Second

// vault is about as large as a guild's bank.
type vault struct {
	Count   int
	Padding []byte
}

func increment(record *gameserver.Record) error {
	v := vault{Padding: make([]byte, 2<<10)}
	if err := record.Decode(&v); err != nil {
		return err
	}
	v.Count++
	return record.Set(v)
}

// game answers a run with the ticks that each update took.
func game(room *gameserver.Room) {
	gameserver.HandleLater(room, "run", func(_ *gameserver.Player, wanted run, reply func([]int, error)) {
		var ticks []int
		var update func()
		end, going := room.Now().Add(runTime), wanted.AtOnce
		update = func() {
			key, began := wanted.Key, room.Now()
			if key == "" {
				key = rand.Text()
			}
			room.Records().Update(key, increment, func(err error) {
				ticks = append(ticks, int(room.Now().Sub(began)/gameserver.TickInterval))
				if err == nil && room.Now().Before(end) {
					update()
				} else if going--; going == 0 || err != nil {
					room.Save(func() { reply(ticks, err) })
				}
			})
		}
		for range going {
			update()
		}
	})
	gameserver.HandleLater(room, "version", func(_ *gameserver.Player, key string, reply func(int, error)) {
		room.Records().Read(key, func(record *gameserver.Record, err error) {
			if err != nil {
				reply(0, err)
				return
			}
			reply(int(record.Version), nil)
		})
	})
}

func BenchmarkRecords(b *testing.B) {
	postgres := testkit.Database{URL: testkit.Postgres(b)}
	s := stack.Split(b, stack.Options{Game: game, Database: postgres})
	dbtest.SetFsync(b, dbtest.Open(b, database.Location(postgres)), "on")
	s.AddGameServer()
	var rooms []*client.Player
	for range 16 {
		gateway := client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}
		player, err := gateway.Join(b.Context(), service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}}, client.Options{})
		testkit.Must(b, err)
		b.Cleanup(player.Close)
		rooms = append(rooms, player)
	}
	// The first run also waits for the authserver to open its connections to Postgres.
	for _, c := range []struct {
		kind          string
		rooms, atOnce int
	}{{"free_after_start", 16, 1}, {"free", 16, 1}, {"contended", 1, 1}, {"contended", 2, 1}, {"contended", 16, 1}, {"contended", 16, 20}} {
		b.Run(fmt.Sprintf("%s/rooms=%d/at_once=%d", c.kind, c.rooms, c.atOnce), func(b *testing.B) {
			wanted := run{AtOnce: c.atOnce}
			if c.kind == "contended" {
				wanted.Key = rand.Text()
			}
			measure(b, rooms[:c.rooms], wanted)
		})
	}
}

func measure(b *testing.B, rooms []*client.Player, wanted run) {
	b.Helper()
	byRoom, began := make([][]int, len(rooms)), time.Now()
	var running sync.WaitGroup
	for i, room := range rooms {
		running.Go(func() {
			if err := room.Request(b.Context(), "run", wanted, &byRoom[i]); err != nil {
				b.Error(err)
			}
		})
	}
	running.Wait()
	ticks := slices.Sorted(slices.Values(slices.Concat(byRoom...)))
	if b.Failed() {
		return
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(ticks))/time.Since(began).Seconds(), "updates/s")
	b.ReportMetric(float64(ticks[len(ticks)/2]), "median-ticks")
	b.ReportMetric(float64(ticks[len(ticks)-1]), "worst-ticks")
	if wanted.Key != "" {
		var version int
		if err := rooms[0].Request(b.Context(), "version", wanted.Key, &version); err != nil || version != len(ticks) {
			b.Errorf("%d of %d updates are stored (%v)", version, len(ticks), err)
		}
	}
}
