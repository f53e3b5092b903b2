package replica_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/client/bots"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

const crowdTolerance = 0.25

// crowd is a room of walkers, of whom the first few have their snapshots read.
type crowd struct {
	players, watchers int
	walk              bots.Walk
	view              float64
	// afar are more walkers, in a square of their own that no watcher sees.
	afar int
}

func field(players, watchers int) crowd {
	return crowd{players: players, watchers: watchers, walk: bots.Walk{Roam: bots.FieldRoam(players, 800, 50)}, view: 800}
}

// traffic is the mean of one watcher's snapshot.
type traffic struct {
	inView, bytes float64
	// churn is the part of bytes that spawns and removes those who cross the rim of the view.
	churn float64
}

// play fails if any decoded position is ever out of tolerance. It measures once the views have settled.
func (c crowd) play(t testing.TB, ticks int64) (mean traffic) {
	const settled = 40
	world := replica.NewWorld(wire.Flat, c.view, crowdTolerance)
	walkers, viewers := make([]*bots.Walker, c.players+c.afar), make([]*replica.Viewer, c.players+c.afar)
	walkerOf := map[int64]*bots.Walker{}
	for i := range walkers {
		if walkers[i] = c.walk.Start(i, 2); i >= c.players {
			walkers[i].Put(geom.Vec{X: 100 * c.walk.Roam}, true)
		}
		viewers[i], _ = world.AddViewer("Guest-12345678", walkers[i].Position)
		viewers[i].Body.Show(true)
		walkerOf[viewers[i].Body.ID] = walkers[i]
	}
	mirrors := make([]wire.Mirror, c.watchers)
	for i := range mirrors {
		if err := mirrors[i].Read(wire.AppendWelcome(nil, wire.Welcome{Dimensions: 2}), nil); err != nil {
			t.Fatal(err)
		}
	}
	share := 1 / float64(ticks*int64(c.watchers))
	for tick := int64(1); tick <= settled+ticks; tick++ {
		for i, walker := range walkers {
			walker.Advance(tick * wire.TickMicros)
			viewers[i].Body.Move(walker.Position, walker.Velocity())
		}
		world.Commit(tick)
		for i := range mirrors {
			frame := world.AppendSnapshot(wire.AppendTick(nil, tick), viewers[i])
			if err := mirrors[i].Read(frame, nil); err != nil {
				t.Fatal(err)
			}
			for seen := range mirrors[i].All() {
				if off := mirrors[i].Position(seen).DistanceTo(walkerOf[seen.ID].Position); !(off <= crowdTolerance) {
					t.Fatalf("at tick %d, entity %d is %v px off", tick, seen.ID, off)
				}
			}
			if tick > settled {
				mean.inView += share * float64(mirrors[i].Len())
				mean.bytes += share * float64(len(frame))
				mean.churn += share * float64(churnOf(t, frame))
			}
		}
	}
	return mean
}

func churnOf(t testing.TB, frame []byte) (bytes int) {
	for len(frame) > 0 {
		var record wire.ServerRecord
		rest, err := wire.DecodeServer(frame, wire.Flat, &record)
		if err != nil {
			t.Fatal(err)
		}
		if record.Type == wire.ServerSpawn || record.Type == wire.ServerRemove {
			bytes += len(frame) - len(rest)
		}
		frame = rest
	}
	return bytes
}

func TestWalkingCrowdsKeepToTheirBytesAndTheirTolerance(t *testing.T) {
	swerve := field(1000, 20)
	swerve.walk.Swerve = true
	for name, load := range map[string]struct {
		crowd
		budget float64
	}{
		"arena":  {crowd{players: 300, watchers: 5, walk: bots.Walk{Roam: 600}, view: 2000}, 1},
		"field":  {field(1000, 20), 1},
		"swerve": {swerve, 9},
	} {
		mean := load.play(t, 100)
		if cost := mean.bytes / mean.inView; !(cost <= load.budget) {
			t.Errorf("%s costs %.2f bytes for each entity and tick, over %v", name, cost, load.budget)
		}
	}
}

// Those afar join last, so that the ids of the others keep their length.
func TestPlayersOutOfViewCostNoBytes(t *testing.T) {
	larger := field(100, 10)
	larger.afar = 900
	if alone, among := field(100, 10).play(t, 100), larger.play(t, 100); alone != among || alone.churn == 0 {
		t.Errorf("got %+v in a room of 100, and %+v in one of 1,000", alone, among)
	}
}

// BenchmarkFieldBytes shows what a player's bytes are spent on, as a field grows.
func BenchmarkFieldBytes(b *testing.B) {
	for _, players := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			var mean traffic
			for b.Loop() {
				mean = field(players, min(players, 1000)).play(b, 60*wire.TicksPerSecond)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(mean.inView, "in-view")
			b.ReportMetric((mean.bytes-mean.churn)*wire.TicksPerSecond, "motion-B/s")
			b.ReportMetric(mean.churn*wire.TicksPerSecond, "churn-B/s")
		})
	}
}
