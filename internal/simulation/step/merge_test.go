package step

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// tileFile has layers of 16 px tiles: # is a box, _ its lower half, / a slope and - a one-way platform.
func tileFile(layers, columns, rows int, cell func(x, y int) byte) []byte {
	var lines []string
	for y := range rows {
		cells := make([]byte, columns)
		for x := range cells {
			cells[x] = cell(x, y)
		}
		lines = append(lines, fmt.Sprintf(`{"x": 0, "y": %d, "cells": "%s"}`, y, cells))
	}
	layer := `{"path": "Tiles", "block": [[8e6, 8e6], [24e6, 8e6], [8e6, 24e6], [24e6, 24e6]], "across": [32e6, 0], "down": [0, 32e6], "table": {
		"#": [{"points": [-8000, -8000, 8000, -8000, 8000, 8000, -8000, 8000]}], "_": [{"points": [-8000, 0, 8000, 0, 8000, 8000, -8000, 8000]}],
		"/": [{"points": [8000, -8000, 8000, 8000, -8000, 8000]}],
		"-": [{"points": [-8000, -8000, 8000, -8000, 8000, 8000, -8000, 8000], "one_way": [0, 1000]}]}, "rows": [` + strings.Join(lines, ",") + `]}`
	return []byte(`{"tickhall_level": 1, "mode": "platformer", "dimensions": 2, "tiles": [` + strings.Repeat(layer+",", layers-1) + layer + `]}`)
}

func solid(int, int) byte { return '#' }

func caves(tb testing.TB) *level.Level {
	random := rand.New(rand.NewPCG(1, 2))
	loaded, err := level.Parse("caves", tileFile(1, 700, 700, func(x, y int) byte {
		if x < 60 && y < 60 {
			return "........####_/-"[random.IntN(15)]
		}
		return '#'
	}))
	testkit.Must(tb, err)
	return loaded
}

func TestMergedTilesCoverTheSameGround(t *testing.T) {
	source := caves(t)
	var apart Layout
	for shape, at := range source.FixedShapes() {
		apart.addShape(shape, at.Vec(), 0)
	}
	merged, plain := NewSpace(Build(LayoutOf(source))), NewSpace(Build(apart))
	if len(merged.walls) > 2000 {
		t.Errorf("%d tiles made %d walls", len(plain.walls), len(merged.walls))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		extent := []float64{1100, 11_400}[random.IntN(2)]
		at, probe := px(extent*random.Float64()-50, extent*random.Float64()-50), Probe{Half: Point{Unit, Unit}}
		if got, want := merged.Overlaps(probe, at), plain.Overlaps(probe, at); got != want {
			t.Fatalf("at %v, being in a wall is %t, want %t", at.Vec(), got, want)
		}
	}
}

func TestGodotAgreesOnMergedTiles(t *testing.T) {
	retraceInGodot(t, LayoutOf(caves(t)), px(960, 960), 10_000)
}

func TestEightMillionSolidTilesAreOneWall(t *testing.T) {
	loaded, err := level.Parse("rock", tileFile(1, 4096, 2048, solid))
	testkit.Must(t, err)
	if geometry := Build(LayoutOf(loaded)); len(geometry.walls) != 1 || geometry.walls[0].box != (box{0, 0, 65536 * Unit, 32768 * Unit}) {
		t.Errorf("there are %d walls, and the first is %v", len(geometry.walls), geometry.walls[0])
	}
}

func TestTheBudgetCountsWhatIsLeftAfterMerging(t *testing.T) {
	round := bytes.Replace(tileFile(1, 1100, 1000, solid), []byte(`[-8000, -8000, 8000, -8000, 8000, 8000, -8000, 8000]`), []byte(`[0, 0], "radius": 8000`), 1)
	for name, each := range map[string]struct {
		file        []byte
		least, most int
	}{
		"ten solid layers":                  {tileFile(10, 1000, 1000, solid), 600_000, 700_000},
		"round tiles":                       {round, 1_100_000, 1_200_000},
		"the largest layer that 0.1.0 took": {tileFile(1, 4096, 2048, func(int, int) byte { return '/' }), 8 << 20, level.MaxCost},
	} {
		loaded, err := level.Parse(name, each.file)
		testkit.Must(t, err)
		if cost := loaded.Cost(); cost < each.least || cost > each.most {
			t.Errorf("%s: the cost is %d, want %d to %d", name, cost, each.least, each.most)
		}
	}
}

func TestOneBudgetCoversAllLayersAndCurves(t *testing.T) {
	circles := strings.Repeat(`{"points": [0, 0], "radius": 1000000000},`, 800) + `{"points": [0, 0], "radius": 1}`
	for name, file := range map[string][]byte{
		"layers": tileFile(10, 1000, 1000, func(int, int) byte { return '/' }),
		"tiles that stop nobody": bytes.Replace(tileFile(1, 1000, 1000, solid), []byte(`"#": [`),
			[]byte(`"#": [`+strings.Repeat(`{"points": [0, 0, 16000, 0, 16000, 16000, 0, 16000], "layer": 2},`, 200)), 1),
		"curves": []byte(`{"tickhall_level": 1, "mode": "top_down", "dimensions": 2, "walls": [{"shapes": [` + circles + `]}]}`),
	} {
		if _, err := level.Parse(name, file); err == nil || !strings.Contains(err.Error(), "split the level") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// BenchmarkLargestLevel loads and packs 8.4 million tiles that merge, and as many that do not. Run one at a
// time: MB/peak is all that the process has had from the system.
func BenchmarkLargestLevel(b *testing.B) {
	for name, tile := range map[string]byte{"solid": '#', "slopes": '/'} {
		b.Run(name, func(b *testing.B) {
			file := tileFile(1, 4096, 2048, func(int, int) byte { return tile })
			for b.Loop() {
				loaded, err := level.Parse(name, file)
				testkit.Must(b, err)
				packed, err := Build(LayoutOf(loaded)).Pack()
				testkit.Must(b, err)
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.Sys)/1e6, "MB/peak")
				b.ReportMetric(float64(len(packed))/1e6, "MB/download")
			}
		})
	}
}
