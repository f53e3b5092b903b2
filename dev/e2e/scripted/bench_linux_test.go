package scripted_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/testkit"
)

const (
	benchWindow = 4 * time.Second
	// benchPause lets the work of a change end.
	benchPause = 2 * time.Second
)

// swarm is one room of a server that is a process of its own.
type swarm struct {
	*testing.B
	world   world
	watcher *guest
	crowd   *bots.Crowd
	// server and godot are process ids.
	server, godot int
	// idle is the milliseconds of CPU that the server takes in a second with no room.
	idle float64
}

// BenchmarkScriptedRoom prints what a scripted room costs. Run it with make bench-scripted.
func BenchmarkScriptedRoom(b *testing.B) {
	_, levels := project(b)
	flags := []string{"--game", pack(b), "--godot", testkit.GodotPath(b), "--log-level=info"}
	s := &swarm{B: b, world: world{stack.ServeProcess(b, stack.Options{Levels: levels, GameFlags: flags}), b}}
	s.server, s.watcher = s.world.Game.Process.Pid(), s.world.guest()
	time.Sleep(benchPause)
	start, spent := time.Now(), s.cpu(s.server)
	time.Sleep(benchWindow)
	s.idle = (s.cpu(s.server) - spent) / time.Since(start).Seconds()
	fmt.Printf("With no room, the server takes %.2f ms in a tick's time, which the rows leave out\n", s.idle*gameserver.TickInterval.Seconds())
	serverBefore := privateMiB(s.server)
	testkit.Must(b, s.watcher.enter(levelNamed("swarm")))
	s.godot = request[int](s.watcher, "process_id", nil)
	var err error
	s.crowd, err = bots.NewCrowd(bots.Guests{URL: s.world.URL, Level: "swarm", HTTP: bots.NewHTTP(), Walk: bots.Walk{Roam: 1500}}.Join)
	testkit.Must(b, err)
	disband := sync.OnceFunc(s.crowd.Close)
	defer disband()

	fmt.Println("players  entities      CPU a tick: server + Godot   ticks a second   bytes a tick to a player")
	s.row(1, 0, false)
	s.row(8, 20, true)
	godot, server := privateMiB(s.godot), privateMiB(s.server)-serverBefore
	hundred, thousand := s.row(8, 100, true), s.row(8, 1000, true)
	s.row(200, 1000, true)
	disband()
	testkit.Eventually(b, "the bots to leave", func() bool { return s.players() == 1 })
	s.row(1, 1000, false)
	// The server may still be giving back what its start took, so the two are not added up.
	fmt.Printf("With 8 players and 20 entities, the room's Godot has %.1f MiB of its own, and the server's changed by %+.1f\n", godot, server)
	fmt.Printf("Ten times the entities cost %.1f times as much\n", thousand/hundred)
}

func (s *swarm) players() int { return request[int](s.watcher, "players", nil) }

// row prints and returns the milliseconds of CPU in a tick.
func (s *swarm) row(players, entities int, moving bool) float64 {
	if more := players - s.players(); more > 0 {
		s.crowd.Grow(s.Context(), more, 0)
	}
	s.watcher.wantReply("populate", []any{entities, moving}, nil)
	time.Sleep(benchPause)
	cost := s.measure(benchWindow)
	state := map[bool]string{true: "moving", false: "at rest"}[moving]
	fmt.Printf("%7d  %4d %-7s  %6.2f ms: %6.2f + %6.2f   %14.1f   %12.1f\n", players, entities, state,
		cost.server+cost.godot, cost.server, cost.godot, cost.tickRate, cost.bytes)
	if present := s.players(); present != players {
		s.Fatalf("the room has %d players, not %d: %+v", present, players, s.crowd.Count())
	}
	return cost.server + cost.godot
}

// tickCost is in milliseconds of CPU, and in bytes to the watcher.
type tickCost struct{ server, godot, bytes, tickRate float64 }

func (s *swarm) measure(window time.Duration) tickCost {
	start, before, server, godot := time.Now(), s.watcher.Stats(), s.cpu(s.server), s.cpu(s.godot)
	time.Sleep(window)
	after := s.watcher.Stats()
	ticks, seconds := float64(after.Snapshots-before.Snapshots), time.Since(start).Seconds()
	return tickCost{
		server: (s.cpu(s.server) - server - s.idle*seconds) / ticks, godot: (s.cpu(s.godot) - godot) / ticks,
		bytes: float64(after.BytesIn-before.BytesIn) / ticks, tickRate: ticks / seconds,
	}
}

// cpu returns a process's milliseconds, from the clock of clock_getcpuclockid(3).
func (s *swarm) cpu(pid int) float64 {
	var used unix.Timespec
	testkit.Must(s, unix.ClockGettime(int32(^pid<<3|2), &used))
	return float64(used.Nano()) / 1e6
}

// privateMiB leaves out the pages that a process shares with others, such as the engine's code.
func privateMiB(pid int) float64 {
	return float64(numberIn(pid, "smaps_rollup", `Private_Dirty:\s+(\d+)`)) / 1024
}

// pack returns the game as production runs it. A server that runs a project also spends time on watching its files.
func pack(tb testing.TB) string {
	tb.Helper()
	game, levels := project(tb)
	return packed(tb, game, levels)
}

func packed(tb testing.TB, game, levels string) string {
	tb.Helper()
	file := filepath.Join(tb.TempDir(), "game.pck")
	cmd := exec.Command(testkit.Binary(tb), "pack", "--project", game, "--levels", levels, "--out", file, "--godot", testkit.GodotPath(tb))
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+tb.TempDir())
	if output, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("tickhall pack: %v\n%s", err, output)
	}
	return file
}
