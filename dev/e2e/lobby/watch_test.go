package lobby_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
)

// It is a benchmark because a walker whose own process stalls is no longer steady.
// tests/play/test_watching.gd holds the same rule on simulated time.
func BenchmarkBackwardStepsOnWifi(b *testing.B) {
	const seconds = 15
	s := stack.Serve(b, stack.Options{Link: "wifi"})
	walker, watcher := named(b, s.URL, "Ada"), guest(b, s.URL)
	walker.Do("open", scenes+"open_floor.tscn")
	watcher.Do("open", scenes+"open_floor.tscn")
	watcher.Do("until", "entities.size() == 2")
	walker.Do("hold", "ui_right")
	for _, fps := range []int{30, 60, 144} {
		watcher.Do("look", fmt.Sprintf("engine.set('max_fps', %d)", fps))
		walker.Do("look", "here.node_named('Ada').set('position', Vector2(-1800, 0))")
		// The jump to the start is drawn over a tick, and must be over before steps are counted.
		watcher.Do("until", "here.node_named('Ada').position.x < -1700")
		watcher.Do("until", "here.node_named('Ada').position.x > -1600")
		steps, err := strconv.ParseFloat(watcher.Do("steps_left", "Ada", seconds), 64)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(steps, fmt.Sprintf("backward@%dfps", fps))
	}
	b.ReportMetric(0, "ns/op")
}
