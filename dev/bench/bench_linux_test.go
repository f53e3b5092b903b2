package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEveryServerPlaysAndIsMeasured(t *testing.T) {
	t.Setenv("GODOT", testkit.GodotPath(t))
	o, err := parse([]string{"-server", strings.Join(servers, ","), "-settle", "0s", "-window", "300ms", "-light", "-json"}, t.Output())
	if err == nil {
		o.dir = t.TempDir()
		o.programs, err = preparePrograms(t.Context(), o.dir, o.servers)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, server := range servers {
		want := 8.0
		if server == floor || server == kernel {
			want = 0
		}
		var measured row
		if err := o.withTrial(t.Context(), server, workload{name: "rooms", roomSize: 8}, 16, func(trial *trial) (err error) {
			testkit.Eventually(t, "the bots of "+server+" to see their rooms", func() bool {
				measured, err = trial.measure(t.Context(), 16)
				return err != nil || measured.Snapshots > 0 && measured.VisibleMean == want
			})
			return err
		}); err != nil {
			t.Fatal(err)
		}
		var line strings.Builder
		var keys map[string]any
		if err := o.report(&line, []row{measured}); err != nil || json.Unmarshal([]byte(line.String()), &keys) != nil {
			t.Fatalf("got %q and %v", &line, err)
		}
		if _, has := keys["bytes_per_entity_tick"]; !has || keys["server"] != server || keys["workload"] != "rooms" {
			t.Errorf("got %s", &line)
		}
		if measured.failure != "" || isStack(server) != (measured.GameServerCPU > 0 && measured.GatewayCPU > 0) {
			t.Errorf("got %s", &line)
		}
		for _, key := range []string{"players", "cpu_us_per_player_tick", "gap_p99_ms", "rss_mb", "delivered"} {
			if value, _ := keys[key].(float64); value <= 0 {
				t.Errorf("%s has no %s: %s", server, key, &line)
			}
		}
	}
}

func TestTheTableHoldsMediansAndRatiosAndMarksWhatFellBehind(t *testing.T) {
	of := func(server string, players int, cpu, delivered float64) row {
		r := row{Server: server, Workload: "field", Players: players, CPU: cpu}
		r.Delivered, r.SentPerClientSecond = delivered, 20
		return r
	}
	ours := median([]row{of(reported, 100, 90, 1), of(reported, 100, 10, 1), of(reported, 100, 15, 0.98)})
	behind := median([]row{of(reported, 1000, 30, 1), of(reported, 1000, 30, 1), of(reported, 1000, 30, 0.9)})
	o := &options{plot: filepath.Join(t.TempDir(), "new", "plot.png"), progress: io.Discard}
	var table strings.Builder
	if err := o.report(&table, []row{ours, of(floor, 100, 20, 1), behind}); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(table.String(), "\n")
	if !strings.Contains(lines[1], "0.75") || strings.Contains(lines[1], "fell behind") || !strings.Contains(lines[3], "fell behind") {
		t.Errorf("got\n%s", &table)
	}
	if _, err := os.Stat(o.plot); err != nil {
		t.Error(err)
	}
	if line, _ := json.Marshal(behind); !strings.Contains(string(line), `"shortfall":"fell behind"`) {
		t.Errorf("got %s", line)
	}
}

func TestAFieldOfAnySizeShowsEachPlayerAboutFifty(t *testing.T) {
	for _, players := range []int{100, 300, 1000} {
		walk, seen := workload{spread: true}.scene(players).walk, 0
		for i := range players {
			eye := walk.Start(i, 2).Position
			for other := range players {
				if walk.Start(other, 2).Position.Sub(eye).Length() <= viewDistance {
					seen++
				}
			}
		}
		if mean := seen / players; mean < 45 || mean > 55 {
			t.Errorf("each of %d sees %d", players, mean)
		}
	}
}

func TestARowWhoseLoadFellBehindDoesNotCount(t *testing.T) {
	slow := row{Figures: bots.Figures{Delivered: 1, SentPerClientSecond: 18.9}}
	if got := median([]row{slow}).Shortfall; got != "the load fell behind" {
		t.Errorf("got %q", got)
	}
}

func TestBotsThatFailedInAnyRoundAreNamedAsTheCause(t *testing.T) {
	fine := row{Figures: bots.Figures{Delivered: 1, SentPerClientSecond: 20}, Busy: 1}
	refused := fine
	refused.failure = "server_full"
	const want = "bots failed with server_full"
	if got := median([]row{fine, refused, fine}); got.Shortfall != want || !strings.HasPrefix(splitCores(2).limit(got), want) {
		t.Errorf("got %q, and the limit %q", got.Shortfall, splitCores(2).limit(got))
	}
}

func TestACapacityIsThatOfTheMiddleRound(t *testing.T) {
	of := func(players int, gap float64) row { return row{Players: players, Figures: bots.Figures{GapP99MS: gap}} }
	if got := middleRound([]row{of(2000, 70), of(1500, 60), of(2000, 90)}); got != of(2000, 90) {
		t.Errorf("got %+v", got)
	}
}

func TestTheLimitIsWhatWasFull(t *testing.T) {
	for want, failed := range map[string]row{
		"the server's CPU": {ServerCores: 0.85, ServerQueued: 0.1, LoadCores: 0.5, Busy: 0.7},
		"the load's CPU":   {ServerCores: 0.5, LoadCores: 0.95, Busy: 0.75},
		"the CPU of both":  {ServerCores: 0.95, LoadCores: 0.95, Busy: 0.98},
		"other work":       {ServerCores: 0.5, ServerQueued: 0.5, LoadCores: 0.5, Busy: 0.98},
		"bursts":           {ServerCores: 0.5, LoadCores: 0.5, Busy: 0.5},
	} {
		if got := splitCores(2).limit(failed); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWrongFlagsAreNamed(t *testing.T) {
	for _, wrong := range [][]string{
		{"-workload", "maze"}, {"-server", "nakama"}, {"-players", "-1"}, {"-rounds", "0"},
		{"-capacity", "-workload", "rooms"}, {"-capacity", "-server", "stack"}, {"-players", "300", "-capacity"},
	} {
		if err := run(t.Context(), wrong, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), wrong[0]) {
			t.Errorf("%v gave %v", wrong, err)
		}
	}
}
