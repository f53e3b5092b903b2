package bots_test

import (
	"math"
	"regexp"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestAClientDecodesEveryBotWithinToleranceAtEveryTick(t *testing.T) {
	for _, mode := range []string{"reported", "top_down"} {
		for _, swerve := range []string{"--swerve=false", "--swerve"} {
			t.Run(mode+swerve, func(t *testing.T) {
				t.Parallel()
				watchBots(t, mode, swerve)
			})
		}
	}
}

func watchBots(t *testing.T, mode, swerve string) {
	type sighting struct{ time, entity int64 }
	var truth sync.Map
	server := stack.Serve(t, stack.Options{Levels: levels(t), Game: func(room *gameserver.Room) {
		room.OnTick(func() {
			for _, entity := range room.Entities() {
				truth.Store(sighting{room.Now().UnixMicro(), entity.ID()}, entity.Position())
			}
		})
	}})
	gateway := &client.Gateway{URL: server.URL, Token: server.Guest().AccessToken}
	var began, previous int64
	moving, worst := 0, 0.0
	// When a snapshot starts, the lines are still those of the whole one before it.
	check := func(world *wire.Mirror, record *wire.ServerRecord) {
		if record.Type == wire.ServerWelcome {
			began = record.Welcome.Start
		}
		if record.Type != wire.ServerTick {
			return
		}
		for entity := range world.All() {
			place, _ := truth.Load(sighting{began + previous*wire.TickMicros, entity.ID})
			worst = max(worst, world.Space.At(entity.Line, previous).Sub(place.(gameserver.Vec)).Length())
			if entity.Line.Velocity != (wire.Units{}) {
				moving++
			}
		}
		previous = world.Tick
	}
	watcher, err := gateway.Join(t.Context(), service.JoinRequest{Level: mode}, client.Options{OnRecord: check})
	if err != nil {
		t.Fatal(err)
	}
	stop := start(t, server.URL, "--level", mode, "--count", "10", "--roam", "200", swerve)
	err = watcher.Await(t.Context(), func(*wire.Mirror) bool { return moving >= 400 })
	watcher.Close()
	if _, failed := stop(); err != nil || failed != nil || worst > level.DefaultSettings(2).Tolerance {
		t.Errorf("a position was %v px off (%v, %v)", worst, err, failed)
	}
}

func metric(tb testing.TB, server *stack.Stack, name string) float64 {
	tb.Helper()
	_, page := server.Get(server.Game.AdminURL + "/metrics")
	return number(tb, regexp.MustCompile(`(?m)^` + name + ` (\S+)`).FindStringSubmatch(page)[1])
}

func number(tb testing.TB, text string) float64 {
	tb.Helper()
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		tb.Fatal(err)
	}
	return value
}

func TestTheAddOnAloneAndAtRestCostsUnder200BytesASecond(t *testing.T) {
	for _, mode := range []string{"reported", "top_down"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			server := stack.Serve(t, stack.Options{Levels: levels(t)})
			player := lobby.Start(t, server.URL, testkit.Godot{})
			player.Do("login_as_guest")
			player.Do("join", mode)
			read := func() (down, up, ticks float64) {
				return metric(t, server, "tickhall_play_sent_bytes_total"), metric(t, server, "tickhall_play_received_bytes_total"),
					metric(t, server, "tickhall_tick_seconds_count")
			}
			began := time.Now()
			downBefore, upBefore, first := read()
			var down, up, ticks float64
			testkit.Eventually(t, "60 ticks", func() bool {
				down, up, ticks = read()
				return ticks >= first+60
			})
			seconds := time.Since(began).Seconds()
			down, up = (down-downBefore)/seconds, (up-upBefore)/seconds
			if t.Logf("%.0f bytes a second down and %.0f up", down, up); max(down, up) >= 200 || min(down, up) == 0 {
				t.Fail()
			}
		})
	}
}

// BenchmarkClockError reads the add-on's clock against the date, which on one machine is the server's clock.
func BenchmarkClockError(b *testing.B) {
	for _, way := range []struct {
		name, batchFrom string
		start           func(testing.TB, stack.Options) *stack.Stack
	}{{"plain", "10000", stack.ServeProcess}, {"batches", "1", stack.ServeProcess}, {"trunk", "1", stack.Split}} {
		b.Run(way.name, func(b *testing.B) {
			server := way.start(b, stack.Options{GameFlags: []string{"--batch-from", way.batchFrom}})
			player := lobby.Start(b, server.URL, testkit.Godot{})
			player.Do("login_as_guest")
			player.Do("join", "lobby")
			var sum, worst float64
			for b.Loop() {
				off := math.Abs(number(b, player.Do("look", "1000 * (clock.now() - engine.get_singleton('Time').get_unix_time_from_system())")))
				sum, worst = sum+off, max(worst, off)
			}
			b.ReportMetric(sum/float64(b.N), "mean-ms")
			b.ReportMetric(worst, "worst-ms")
		})
	}
}
