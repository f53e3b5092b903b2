// Package bots_test points `tickhall bots` at real servers.
package bots_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

// start runs the command in the background. The function that it returns stops it, as Ctrl+C does.
func start(t *testing.T, url string, args ...string) (stop func() (string, error)) {
	ctx, cancel := context.WithCancel(t.Context())
	var summary string
	ended := make(chan error, 1)
	go func() {
		var err error
		summary, _, err = play(ctx, url, append(args, "--duration", "1h")...)
		ended <- err
	}()
	return func() (string, error) {
		cancel()
		err := <-ended
		return summary, err
	}
}

func play(ctx context.Context, url string, args ...string) (summary, progress string, err error) {
	var stdout, stderr strings.Builder
	err = cli.Run(ctx, nil, append([]string{"bots", "--url", url}, args...), nil, &stdout, &stderr)
	return stdout.String(), stderr.String(), err
}

func figuresOf(t *testing.T, summary string) map[string]float64 {
	t.Helper()
	var object map[string]any
	if err := json.Unmarshal([]byte(summary), &object); err != nil {
		t.Fatalf("%v in %q", err, summary)
	}
	figures := map[string]float64{}
	for key, value := range object {
		figures[key], _ = value.(float64)
	}
	return figures
}

// levels has a level for each way to move, with a floor to stand on.
func levels(t testing.TB) string {
	t.Helper()
	const flat = `"dimensions": 2, "walls": [{"path": "Floor", "shapes": [{"points": [-9000000, 900000, 9000000, 900000]}]}],
		"nodes": [{"id": "Start", "classes": ["TickhallSpawn2D"], "position": [0, 880000]}]`
	dir := t.TempDir()
	for name, rest := range map[string]string{
		"reported":   `"mode": "reported", ` + flat,
		"top_down":   `"mode": "top_down", ` + flat,
		"platformer": `"mode": "platformer", ` + flat,
		"solid":      `"mode": "reported", "dimensions": 3`,
	} {
		file := fmt.Appendf(nil, `{"tickhall_level": 1, %s}`, rest)
		if err := os.WriteFile(filepath.Join(dir, name+".level.json"), file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// afterWalking calls done once for each player who has moved in so many ticks.
func afterWalking(room *gameserver.Room, ticks int, done func(*gameserver.Player)) {
	moves := map[*gameserver.Player]int{}
	room.OnTick(func() {
		for _, p := range room.Players() {
			if p.Velocity().X != 0 {
				if moves[p]++; moves[p] == ticks {
					done(p)
				}
			}
		}
	})
}

func TestBotsPlayInEveryModeAndLeave(t *testing.T) {
	for _, level := range []string{"lobby", "reported", "top_down", "platformer", "solid"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			var walked, left atomic.Int64
			server := stack.Serve(t, stack.Options{Levels: levels(t), GameFlags: []string{"--grace", "1h"}, Game: func(room *gameserver.Room) {
				afterWalking(room, 30, func(*gameserver.Player) { walked.Add(1) })
				room.OnLeave(func(*gameserver.Player) { left.Add(1) })
			}})
			stop := start(t, server.URL, "--level", level, "--count", "5", "--roam", "20", "--json")
			testkit.Eventually(t, "every bot to walk", func() bool { return walked.Load() == 5 })
			summary, err := stop()
			got := figuresOf(t, summary)
			if err != nil || got["joined"] != 5 || got["failed"] != 0 || got["visible_mean"] <= 1 || got["visible_mean"] > 5 ||
				got["bytes_per_client_second"] <= 0 || got["gap_p99_ms"] <= 0 {
				t.Errorf("got %s and %v", summary, err)
			}
			if strings.Contains(server.Log(), "_speed") {
				t.Error("the server found a bot too fast")
			}
			testkit.Eventually(t, "every bot to leave", func() bool { return left.Load() == 5 })
		})
	}
}

func TestBotsFollowAPortalAndReportAKick(t *testing.T) {
	t.Parallel()
	server := stack.Serve(t, stack.Options{Levels: levels(t), Game: func(room *gameserver.Room) {
		afterWalking(room, 5, func(p *gameserver.Player) {
			if room.Level().Name == "lobby" {
				p.GoTo("top_down", "")
			} else {
				p.Kick("no bots here")
			}
		})
	}})
	summary, progress, err := play(t.Context(), server.URL, "--count", "2", "--duration", "5m")
	if err == nil || !strings.Contains(err.Error(), "2 of 2 bots got kicked: no bots here") ||
		!strings.Contains(summary, "2 joined, 2 failed") || !strings.Contains(progress, "of 2 bots") {
		t.Errorf("got %v, after\n%s%s", err, progress, summary)
	}
}

func TestARateLimitIsNamedWithItsFix(t *testing.T) {
	for _, limit := range []string{"--limit-new-accounts=3/1h", "--limit-sockets=3"} {
		t.Run(limit, func(t *testing.T) {
			t.Parallel()
			server := stack.Serve(t, stack.Options{RateLimits: true, GatewayFlags: []string{limit}})
			summary, _, err := play(t.Context(), server.URL, "--count", "8", "--duration", "100ms", "--json")
			if got := figuresOf(t, summary); got["joined"] != 3 || got["failed"] != 5 {
				t.Errorf("got %s", summary)
			}
			if err == nil || !strings.Contains(err.Error(), "a rate limit stopped 5 of 8") || !strings.Contains(err.Error(), "--no-rate-limits") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestMistakesNameTheirFix(t *testing.T) {
	t.Parallel()
	server, stopped := stack.Serve(t, stack.Options{}), stack.Serve(t, stack.Options{})
	stopped.Gateway.Stop()
	for _, mistake := range []struct{ url, flag, want string }{
		{server.URL, "--level=nowhere --count=10", "10 of 10 bots got unknown_level"},
		{server.URL, "--count=0", "--count must be"},
		{server.URL, "--duration=0s", "--duration must be"},
		{server.URL, "--ramp=-1s", "--ramp must be"},
		{server.URL, "--speed=NaN", "--speed and --roam must be"},
		{server.URL, "--speed=0", "--speed and --roam must be"},
		{server.URL, "--roam=0", "--speed and --roam must be"},
		{server.Gateway.Address, "--count=1", "must begin with ws://"},
		{stopped.URL, "--count=9", "check that the server runs"},
	} {
		if _, _, err := play(t.Context(), mistake.url, strings.Fields(mistake.flag)...); err == nil || !strings.Contains(err.Error(), mistake.want) {
			t.Errorf("%s at %s gave %v, want %q", mistake.flag, mistake.url, err, mistake.want)
		}
	}
}
