package motion

import (
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A stop that comes in one of a link's spikes is always guessed past.
func TestAStopIsRarelyOvershot(t *testing.T) {
	const walks = 300
	for link, allowed := range map[lag.Link]int{lag.Fibre: walks / 100, lag.Wifi: walks / 10} {
		r, path := newRig(t, openFloor(level.Reported), geom.Vec{}), link.Path(1)
		random, overshot := rand.New(rand.NewPCG(1, 2)), 0
		for range walks {
			if walkAndStop(r, path, random) > 0.5 {
				overshot++
			}
		}
		if t.Logf("%s: %d of %d stops were overshot", link.Name, overshot, walks); overshot > allowed {
			t.Errorf("%s: want at most %d", link.Name, allowed)
		}
	}
}

// walkAndStop reports a walk at 60 Hz as the add-on does, and returns how far past its end the player was shown.
func walkAndStop(r *rig, path *lag.Path, random *rand.Rand) (overshoot float64) {
	const frame, speed = second / 60, 200.0
	start, frames := r.now()+random.Int64N(tickTime), 20+random.Int64N(30)
	from := r.LastReport().X
	end := from + float64(frames)*speed/60
	tickUntil := func(time int64) {
		for r.now()+tickTime < time {
			r.tick(1)
			overshoot = max(overshoot, r.Position().X-end)
		}
	}
	report := func(number int64, x, velocity float64) {
		sent := start + number*frame
		arrival := arrivalOn(path, sent)
		tickUntil(arrival)
		_, err := r.Receive(r.pilot.Report(sent, vec(x, 0), vec(velocity, 0), geom.Vec{}), arrival)
		testkit.Must(r, err)
	}
	for number := int64(1); number <= frames; number += 6 {
		report(number, from+float64(number)*speed/60, speed)
	}
	report(frames+1, end, 0)
	tickUntil(r.now() + second/2)
	return overshoot
}
