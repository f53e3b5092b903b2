package scripted_test

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/testkit"
)

// awaitEntity waits until the guest sees an entity of a kind that passes a check, and returns its id.
func (g *guest) awaitEntity(kind string, check func(*wire.Mirror, *wire.MirroredEntity) bool) (id int64) {
	g.tb.Helper()
	testkit.Must(g.tb, g.Await(g.patience(), func(mirror *wire.Mirror) bool {
		for e := range mirror.All() {
			if e.Kind == kind && check(mirror, e) {
				id = e.ID
			}
		}
		return id != 0
	}))
	return id
}

func (g *guest) awaitRemoval(id int64) {
	g.tb.Helper()
	testkit.Must(g.tb, g.Await(g.patience(), func(mirror *wire.Mirror) bool { return mirror.Find(id) == nil }))
}

func restingAt(place gameserver.Vec) func(*wire.Mirror, *wire.MirroredEntity) bool {
	return func(mirror *wire.Mirror, e *wire.MirroredEntity) bool {
		return mirror.Position(e).DistanceTo(place) < 0.1 && e.Line.Velocity == wire.Units{}
	}
}

func TestTheSceneTreeIsTheWorld(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada, bo := w.join("pit"), w.guest()
	// Bo's client looks after each record, so a secret that came only for a moment is caught too.
	var leaks, creaks atomic.Int64
	testkit.Must(t, bo.take(bo.gateway.Join(bo.patience(), levelNamed("pit"), client.Options{OnRecord: func(mirror *wire.Mirror, record *wire.ServerRecord) {
		if diarist := mirror.Find(ada.Welcome().Entity); diarist != nil && diarist.Properties["diary"] != nil {
			leaks.Add(1)
		}
		for e := range mirror.All() {
			if e.Properties["code"] != nil {
				leaks.Add(1)
			}
		}
		if record.Type == wire.ServerEvent && record.Property.Name == "creak" {
			creaks.Add(1)
		}
	}})))

	t.Log("add_child spawns, and private properties reach their owner alone")
	ada.wantReply("spawn", nil, nil)
	chest := bo.awaitEntity("chest", restingAt(gameserver.Vec{X: 40, Y: 50}))
	ada.awaitProperty(chest, "code", int64(1234))
	ada.awaitProperty(ada.Welcome().Entity, "diary", "of "+ada.name())
	bo.awaitProperty(ada.Welcome().Entity, "wounds", int64(1))

	t.Log("a change in place, the look and an event arrive")
	ada.wantReply("fill", "gem", nil)
	bo.awaitProperty(chest, "contents", []any{"gem"})
	bo.awaitProperty(chest, "look.Lid:flip_h", true)

	t.Log("an object is refused once, and the rest goes on")
	ada.wantReply("fill", "an object", nil)
	ada.wantReply("fill", "coin", nil)
	bo.awaitProperty(chest, "label", "coin")
	bo.awaitProperty(chest, "contents", []any{"gem"})
	w.awaitLog("res://things/chest.tscn", "contents", "[1] is an Object", "List plain data")

	t.Log("a long jump is a teleport, and the node can attack")
	ada.wantReply("throw", gameserver.Vector2{X: 900}, nil)
	bo.awaitEntity("chest", func(mirror *wire.Mirror, e *wire.MirroredEntity) bool {
		return e.Teleports == 1 && restingAt(gameserver.Vec{X: 900})(mirror, e)
	})
	bo.wantReply("bite", nil, []bool{true, false})
	bo.awaitProperty(bo.Welcome().Entity, "health", int64(40))
	if leaks.Load() != 0 || creaks.Load() != 3 {
		t.Errorf("Bo saw secrets %d times, and %d of 3 events", leaks.Load(), creaks.Load())
	}

	t.Log("a new owner gets the secret, and the node goes with them or with queue_free")
	bo.wantReply("give", nil, nil)
	given := bo.awaitEntity("chest", func(_ *wire.Mirror, e *wire.MirroredEntity) bool { return e.Properties["code"] != nil })
	ada.awaitProperty(given, "look.Lid:flip_h", true)
	ada.awaitProperty(given, "code", nil)
	testkit.Must(t, bo.Leave(bo.patience()))
	ada.awaitRemoval(given)
	ada.wantReply("spawn", nil, nil)
	chest = ada.awaitEntity("chest", restingAt(gameserver.Vec{X: 40, Y: 50}))
	ada.wantReply("free", nil, nil)
	ada.awaitRemoval(chest)

	t.Log("walls, lifts, NPCs and players follow Go")
	type scenery struct {
		IsSolid, HasLanded bool
		Lift               float64
		Slimes             int
	}
	awaitScenery := func(want scenery) {
		testkit.Eventually(t, "the scenery", func() bool { return request[scenery](ada, "scenery", nil) == want })
	}
	awaitScenery(scenery{IsSolid: true, HasLanded: true, Lift: 600, Slimes: 1})
	ada.wantReply("open", nil, nil)
	awaitScenery(scenery{HasLanded: true, Lift: 660, Slimes: 1})
	if w.logged("ERROR") != 1 {
		t.Errorf("the log should have one error:\n%s", w.Log())
	}
}

func TestARigidBodyFallsOnTheServerAndCostsNothingAtRest(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{})
	ada := w.guest()
	var changes atomic.Int64
	testkit.Must(t, ada.take(ada.gateway.Join(ada.patience(), levelNamed("crater"), client.Options{OnRecord: func(_ *wire.Mirror, record *wire.ServerRecord) {
		if record.Type == wire.ServerLine || record.Type == wire.ServerTurn || record.Type == wire.ServerProperty {
			changes.Add(1)
		}
	}})))
	ada.awaitEntity("crate", func(mirror *wire.Mirror, e *wire.MirroredEntity) bool {
		return math.Abs(mirror.Position(e).Y-1) < 0.05 && math.Abs(e.Rotation.Angles().Y-math.Asin(0.6)) < 0.2
	})
	testkit.Eventually(t, "a second of ticks with no change", func() bool {
		before, ticks := changes.Load(), ada.Stats().Snapshots
		testkit.Eventually(t, "20 ticks", func() bool { return ada.Stats().Snapshots >= ticks+20 })
		return changes.Load() == before
	})
}
