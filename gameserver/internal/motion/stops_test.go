package motion

import (
	"encoding/hex"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The walker and the watcher each have the link. A stop that comes in one of its longest spikes is always guessed past.
func TestAStopRarelySpringsBack(t *testing.T) {
	const walks, bodyWidth = 300, 16
	// Of all stops: those that the server overshoots, that are seen to spring back, and that do so by more than a body.
	for link, most := range map[lag.Link][3]int{lag.Fibre: {3, 0, 0}, lag.Wifi: {30, 20, 4}} {
		w, folder := newWalker(t, link), t.TempDir()
		var got [3]int
		for range walks {
			if w.walkAndStop() > 0.5 {
				got[0]++
			}
		}
		testkit.WriteFile(t, strings.Join(w.snapshots, "\n"), folder, "snapshots")
		var drawn struct {
			Springs []float64
			End     float64
		}
		testkit.Godot{
			Script: "res://tests/play/spring_counter.gd", Args: []string{filepath.Join(folder, "snapshots"), link.Name},
		}.Run(t).Await("drawn", &drawn)
		w.wantNear(vec(drawn.End, 0), 0.5)
		for _, pixels := range drawn.Springs {
			if got[1]++; pixels > bodyWidth {
				got[2]++
			}
		}
		t.Logf("%s: %v of %d stops; they sprang back by %.0f px", link.Name, got, walks, drawn.Springs)
		if got[0] > most[0] || got[1] > most[1] || got[2] > most[2] {
			t.Errorf("%s: want at most %v", link.Name, most)
		}
	}
}

// walker walks to the right again and again, and keeps the snapshots of someone who watches.
type walker struct {
	*rig
	path      *lag.Path
	random    *rand.Rand
	replica   *replica.World
	body      *replica.Body
	viewer    *replica.Viewer
	snapshots []string
}

func newWalker(t *testing.T, link lag.Link) *walker {
	t.Helper()
	source := openFloor(level.Reported)
	w := &walker{
		rig: newRig(t, source, geom.Vec{}), path: link.Path(1), random: rand.New(rand.NewPCG(1, 2)),
		replica: replica.NewWorld(wire.Flat, 1e5, source.Settings.Tolerance),
	}
	var err error
	w.viewer, err = w.replica.AddViewer("watcher", geom.Vec{})
	testkit.Must(t, err)
	w.body, err = w.replica.Add("walker", "", geom.Vec{}, nil)
	testkit.Must(t, err)
	w.body.Show(true)
	return w
}

func (w *walker) tickAndShow() {
	w.tick(1)
	tick := int64(len(w.snapshots) + 1)
	w.body.Move(w.Position(), w.Velocity())
	w.replica.Commit(tick)
	w.snapshots = append(w.snapshots, hex.EncodeToString(w.replica.AppendSnapshot(wire.AppendTick(nil, tick), w.viewer)))
}

// walkAndStop reports a walk at 60 Hz as the add-on does, and returns how far past its end the server had the player.
func (w *walker) walkAndStop() (overshoot float64) {
	const frame, speed = second / 60, 200.0
	start, frames := w.now()+w.random.Int64N(tickTime), 20+w.random.Int64N(30)
	from := w.LastReport().X
	end := from + float64(frames)*speed/60
	tickUntil := func(time int64) {
		for w.now()+tickTime < time {
			w.tickAndShow()
			overshoot = max(overshoot, w.Position().X-end)
		}
	}
	report := func(number int64, x, velocity float64) {
		sent := start + number*frame
		arrival := arrivalOn(w.path, sent)
		tickUntil(arrival)
		_, err := w.Receive(w.pilot.Report(sent, vec(x, 0), vec(velocity, 0), geom.Vec{}), arrival)
		testkit.Must(w, err)
	}
	for number := int64(1); number <= frames; number += 6 {
		report(number, from+float64(number)*speed/60, speed)
	}
	report(frames+1, end, 0)
	tickUntil(w.now() + second)
	return overshoot
}
