// Package clock_test runs the add-on's clock in Godot. `make clock` gives it the full day.
package clock_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/internal/plot"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	joins    = flag.Int("joins", 30, "joins to simulate for each link and frame rate")
	span     = flag.Duration("span", 10*time.Minute, "play to simulate for each link and frame rate")
	plotPath = flag.String("plot", "", "where to draw the errors at 60 fps, as a PNG")
)

// measurement is the worst of a stretch of frames. Times are in microseconds.
type measurement struct {
	Ready             bool
	Error, Correction float64
	Backward, Snaps   int
	Took, Tutorial    float64
}

func TestClockStaysCloseToTheServer(t *testing.T) {
	var panels []plot.Panel
	table := "| link | fps | ready after, median | error on joining | error later | largest correction | tutorial's error |\n"
	for _, route := range lag.All() {
		for _, fps := range []int{30, 60, 144} {
			t.Run(fmt.Sprintf("%s/%dfps", route.Name, fps), func(t *testing.T) {
				joined, minutes := simulate(t, route, fps)
				limit := 10e3
				if fps == 30 {
					limit = 15e3
				}
				first, later := checkAll(t, "join", joined, 25e3), checkAll(t, "minute", minutes, limit)
				table += fmt.Sprintf("| `%s` | %d | %.1f s | %.1f ms | %.1f ms | %.2f ms | %.0f ms |\n",
					route.Name, fps, medianWait(joined)/1e6, first.Error/1e3, later.Error/1e3,
					max(first.Correction, later.Correction)/1e3, later.Tutorial/1e3)
				if fps == 60 {
					panels = append(panels, panel(route.Name, minutes))
				}
			})
		}
	}
	t.Log("\n" + table)
	if *plotPath != "" {
		if err := plot.Save(*plotPath, panels...); err != nil {
			t.Fatal(err)
		}
	}
}

func simulate(t *testing.T, route lag.Link, fps int) (joined, minutes []measurement) {
	t.Helper()
	length := int(span.Minutes())
	godot := testkit.Godot{
		Script: "res://tests/clock/measure.gd",
		Args:   []string{route.Name, strconv.Itoa(fps), strconv.Itoa(*joins), strconv.Itoa(length)},
	}.Start(t)
	joined, minutes = make([]measurement, *joins), make([]measurement, length)
	for i := range joined {
		godot.Await("join", &joined[i])
	}
	for i := range minutes {
		godot.Await("minute", &minutes[i])
	}
	return joined, minutes
}

func checkAll(t *testing.T, what string, all []measurement, limit float64) (worst measurement) {
	t.Helper()
	for i, m := range all {
		if !m.Ready || m.Error > limit || m.Correction > 1e3 || m.Backward > 0 || m.Snaps > 0 {
			t.Errorf("%s %d: %+v; want a ready clock within %v µs that only slews, by 1 ms a frame at most", what, i, m, limit)
		}
		worst.Error = max(worst.Error, m.Error)
		worst.Correction = max(worst.Correction, m.Correction)
		worst.Tutorial = max(worst.Tutorial, m.Tutorial)
	}
	return worst
}

func medianWait(joined []measurement) float64 {
	slices.SortFunc(joined, func(a, b measurement) int { return cmp.Compare(a.Took, b.Took) })
	return joined[len(joined)/2].Took
}

func panel(title string, minutes []measurement) plot.Panel {
	ours, tutorial := plot.Line{Name: "Tickhall, worst of each minute"}, plot.Line{Name: "the tutorial's method"}
	for i, m := range minutes {
		ours.X = append(ours.X, float64(i+1)/60)
		ours.Y = append(ours.Y, max(m.Error/1e3, 0.1))
		tutorial.Y = append(tutorial.Y, max(m.Tutorial/1e3, 0.1))
	}
	tutorial.X = ours.X
	return plot.Panel{Title: title, XLabel: "hours of play", YLabel: "clock error, ms", LogY: true, Lines: []plot.Line{ours, tutorial}}
}
