package scripted_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// BenchmarkOpeningARoom times a join that makes a room, up to its script's first answer, and
// then the way back after a script is saved. Each starts with the spare at rest.
func BenchmarkOpeningARoom(b *testing.B) {
	shared, levels := project(b)
	game := b.TempDir()
	testkit.Must(b, os.CopyFS(game, os.DirFS(shared)))
	w := world{stack.ServeProcess(b, stack.Options{Levels: levels, GameFlags: []string{"--game", game, "--empty-room-timeout=100ms"}}), b}
	enter := func(g *guest) {
		testkit.Must(b, g.enter(service.JoinRequest{Level: "market", Create: true}))
		request[any](g, "goods", nil)
	}
	var opening, openingCPU, restarting time.Duration
	var ownKiB int64
	for b.Loop() {
		g, spare := w.guest(), awaitRestingSpare(game)
		began, spent := time.Now(), cpuOf(spare)
		enter(g)
		opening, openingCPU = opening+time.Since(began), openingCPU+cpuOf(spare)-spent
		for range 7 {
			testkit.Must(b, w.guest().enter(service.JoinRequest{Room: g.Welcome().Room}))
		}
		ownKiB = max(ownKiB, numberIn(spare, "smaps_rollup", `Private_Dirty:\s+(\d+)`))

		awaitRestingSpare(game)
		began = time.Now()
		testkit.WriteFile(b, testkit.ReadFile(b, game, "rules", "shop.gd")+"\n", game, "rules", "shop.gd")
		wantFault(b, g.Wait(g.patience()), "level_changed")
		enter(g)
		restarting += time.Since(began)
		testkit.Must(b, g.Leave(g.patience()))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(opening.Seconds()*1000/float64(b.N), "ms-to-open")
	b.ReportMetric(openingCPU.Seconds()*1000/float64(b.N), "godot-cpu-ms-to-open")
	b.ReportMetric(restarting.Seconds()*1000/float64(b.N), "ms-from-save-to-play")
	b.ReportMetric(float64(ownKiB)/1024, "own-MiB-with-8-players")
}

// awaitRestingSpare returns the project's newest Godot, once none has come or gone for a second and its main thread sleeps.
func awaitRestingSpare(game string) (spare int) {
	var before map[int]bool
	var spent time.Duration
	for range time.Tick(time.Second) {
		now, newest := map[int]bool{}, int64(0)
		for _, pid := range stack.GodotsOn(game) {
			if now[pid] = true; startOf(pid) > newest {
				spare, newest = pid, startOf(pid)
			}
		}
		if len(now) > 0 && maps.Equal(now, before) && cpuOf(spare) == spent {
			break
		}
		before, spent = now, cpuOf(spare)
	}
	return spare
}

func startOf(pid int) int64 { return numberIn(pid, "stat", `\) (?:\S+ ){19}(\d+)`) }

// cpuOf counts the main thread, where scenes load and scripts run.
func cpuOf(pid int) time.Duration { return time.Duration(numberIn(pid, "schedstat", `^(\d+)`)) }

// numberIn returns zero for a process that has ended.
func numberIn(pid int, file, pattern string) (number int64) {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	if found := regexp.MustCompile(pattern).FindSubmatch(content); found != nil {
		number, _ = strconv.ParseInt(string(found[1]), 10, 64)
	}
	return number
}
