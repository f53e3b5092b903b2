package replica_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
)

func TestATumblingBodyIsSmallForNewClientsAndTheSameForOldOnes(t *testing.T) {
	const tolerance, ticks, tickRecord = 0.005, 400, 3
	world := replica.NewWorld(wire.Solid, 1000, tolerance)
	world.UseTumbles()
	old, current, lagging := newWatcher(t, world, wire.Solid, geom.Vec{}), newWatcher(t, world, wire.Solid, geom.Vec{}), newWatcher(t, world, wire.Solid, geom.Vec{})
	current.ReadsTumbles, lagging.ReadsTumbles = true, true
	body, sent := add(t, world, geom.Vec{}, nil), 0
	for tick := int64(1); tick <= ticks+3; tick++ {
		// It bounces, and then lies still.
		s := float64(min(tick, ticks)) / wire.TicksPerSecond
		place := geom.Vec{X: -3 * s, Y: math.Abs(1.2 * math.Sin(3*s)), Z: 9 * math.Cos(s)}
		body.Move(place, place.Sub(body.Position()).Scale(wire.TicksPerSecond))
		body.Turn(geom.Vec{X: math.Sin(s), Y: 7 * s, Z: -2 * s})
		world.Commit(tick)
		old.update(t, world, tick)
		current.update(t, world, tick)
		if tick > 2 {
			sent += len(current.frame) - tickRecord
		}
		want := old.mirror.Find(body.ID)
		if off := old.mirror.Position(want).DistanceTo(place); off > tolerance {
			t.Fatalf("at tick %d the body is off by %v", tick, off)
		}
		if tick > 1 && bytes.HasPrefix(old.frame[tickRecord:], []byte{byte(wire.ServerTumbles)}) {
			t.Fatal("a client that cannot read tumbles got one")
		}
		watchers := []*watcher{current}
		if tick%7 < 4 {
			lagging.update(t, world, tick)
			watchers = append(watchers, lagging)
		}
		for _, w := range watchers {
			if got := w.mirror.Find(body.ID); w.mirror.Position(got) != old.mirror.Position(want) || got.Rotation != want.Rotation {
				t.Fatalf("at tick %d one client has %+v, and another %+v", tick, got, want)
			}
		}
	}
	if velocity := current.mirror.Find(body.ID).Line.Velocity; velocity != (wire.Units{}) {
		t.Errorf("a body at rest has the velocity %v", velocity)
	}
	if each := float64(sent) / ticks; each >= 16 {
		t.Errorf("a tumbling body takes %.1f bytes in a tick", each)
	}
}
