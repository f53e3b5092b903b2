package replica_test

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/bots"
	"github.com/tickhall/tickhall/internal/wire"
)

func TestWalkingCrowdsKeepToTheirBytesForEachEntityInView(t *testing.T) {
	const players, ticks, watchers = 1000, 100, 20
	for name, load := range map[string]struct {
		walk         bots.Walk
		view, budget float64
	}{
		"arena":  {bots.Walk{Roam: 600}, 2000, 1},
		"field":  {bots.Walk{Roam: 3000}, 800, 1},
		"swerve": {bots.Walk{Roam: 3000, Swerve: true}, 800, 9},
	} {
		world := replica.NewWorld(wire.Flat, load.view, 0.25)
		walkers, viewers, mirrors := make([]*bots.Walker, players), make([]*replica.Viewer, players), make([]wire.Mirror, watchers)
		for i := range walkers {
			walkers[i] = load.walk.Start(i, 2)
			viewers[i], _ = world.AddViewer("Guest-12345678", walkers[i].Position)
			viewers[i].Body.Show(true)
		}
		var bytes, seen int
		for tick := int64(1); tick <= ticks; tick++ {
			for i, walker := range walkers {
				walker.Advance(tick * wire.TickMicros)
				viewers[i].Body.Move(walker.Position, walker.Velocity())
			}
			world.Commit(tick)
			for i := range mirrors {
				frame := world.AppendSnapshot(wire.AppendTick(nil, tick), viewers[i])
				if tick == 1 {
					frame = append(wire.AppendWelcome(nil, wire.Welcome{Dimensions: 2}), frame...)
				} else {
					bytes, seen = bytes+len(frame), seen+mirrors[i].Len()
				}
				if err := mirrors[i].Read(frame, nil); err != nil {
					t.Fatal(err)
				}
			}
		}
		if cost := float64(bytes) / float64(seen); !(cost <= load.budget) {
			t.Errorf("%s costs %.2f bytes for each entity and tick, over %v", name, cost, load.budget)
		}
	}
}
