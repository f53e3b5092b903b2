package replica_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTheLastEventsOfARemovedBodyReachThoseWhoSawIt(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 100, 0.25)
	near, far := newWatcher(t, world, wire.Flat, geom.Vec{}), newWatcher(t, world, wire.Flat, geom.Vec{X: 500})
	tick := int64(0)
	step := func(watchers ...*watcher) {
		tick++
		world.Commit(tick)
		for _, w := range watchers {
			w.update(t, world, tick)
		}
	}
	behind := newWatcher(t, world, wire.Flat, geom.Vec{})
	earlier := add(t, world, geom.Vec{}, nil)
	step(near, far, behind)

	// The slot passes to a bomb that the watcher who is behind never sees.
	world.Remove(earlier)
	bomb := add(t, world, geom.Vec{}, nil)
	step(near, far)

	testkit.Must(t, bomb.Emit("explode", []byte{1}, replica.Audience{}))
	world.Remove(bomb)
	crater := add(t, world, geom.Vec{}, nil)
	step(near, far, behind)
	if near.mirror.Find(bomb.ID) != nil || near.mirror.Find(crater.ID) == nil {
		t.Error("the crater did not take the bomb's place")
	}
	world.Remove(crater)
	step(near, far, behind)
	if got, want := fmt.Sprint(near.events, far.events, behind.events), "[explode] [] []"; got != want {
		t.Errorf("events %s, want %s", got, want)
	}
}
