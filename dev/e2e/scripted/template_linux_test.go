package scripted_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// BenchmarkThe3DTemplate prints what its players cost, all in one room and in each other's view. Run it with make bench-3d.
func BenchmarkThe3DTemplate(b *testing.B) {
	game := filepath.Join(b.TempDir(), "game")
	if output, err := exec.Command(testkit.Binary(b), "new", game, "--template", "3d").CombinedOutput(); err != nil {
		b.Fatalf("tickhall new: %v\n%s", err, output)
	}
	testkit.WriteFile(b, strings.Replace(testkit.ReadFile(b, game, "world.tscn"), `mode = "scripted"`, "mode = \"scripted\"\ncapacity = 200", 1), game, "world.tscn")
	rules := filepath.Join(game, "rules", "world.gd")
	testkit.WriteFile(b, testkit.ReadFile(b, rules)+"\n\nfunc _request_state(_player: TickhallPlayer) -> Array:\n\treturn [OS.get_process_id(), players.size()]\n", rules)
	levels := filepath.Join(game, "levels")
	exportLevels(b, game, levels, []string{"res://world.tscn"})
	flags := []string{"--game", packed(b, game, levels), "--godot", testkit.GodotPath(b), "--log-level=info"}
	s := &swarm{B: b, world: world{stack.ServeProcess(b, stack.Options{Levels: levels, GameFlags: flags}), b}}
	s.server, s.watcher = s.world.Game.Process.Pid(), s.world.guest()
	testkit.Must(b, s.watcher.take(s.watcher.gateway.Join(s.watcher.patience(), service.JoinRequest{Level: "world"}, client.Options{})))
	s.godot = request[[]int](s.watcher, "state", nil)[0]
	// The floor reaches 15 m each way.
	crowd, err := bots.NewCrowd(bots.Guests{URL: s.world.URL, Level: "world", HTTP: bots.NewHTTP(), Walk: bots.Walk{Roam: 10, AroundOrigin: true}}.Join)
	testkit.Must(b, err)
	defer crowd.Close()
	fmt.Println("players   CPU a tick: server + Godot   of a core   ticks a second   bytes a tick to a player")
	for _, players := range []int{20, 200} {
		crowd.Grow(b.Context(), players-request[[]int](s.watcher, "state", nil)[1], 0)
		time.Sleep(benchPause)
		cost := s.measure(2 * benchWindow)
		total := cost.server + cost.godot
		fmt.Printf("%7d  %6.2f ms: %6.2f + %6.2f   %8.0f%%   %14.1f   %12.1f\n", players, total, cost.server, cost.godot, total*2, cost.tickRate, cost.bytes)
		if present := request[[]int](s.watcher, "state", nil)[1]; present != players {
			b.Fatalf("the room has %d players, not %d: %+v", present, players, crowd.Count())
		}
	}
}

// BenchmarkTumblingBodies prints the bytes of a crate that is tossed again and again.
func BenchmarkTumblingBodies(b *testing.B) {
	fmt.Printf("Each of 100 tumbling bodies takes %.1f bytes in a tick\n", tumblingBytes(serve(b, stack.Options{}).join("range"), 100, 200))
}
