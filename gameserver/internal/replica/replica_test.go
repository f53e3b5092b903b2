package replica_test

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/gameserver/internal/replica"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/testkit"
)

// watcher is a viewer and the client at the other end of it.
type watcher struct {
	*replica.Viewer
	mirror wire.Mirror
	frame  []byte
	events []string
}

func newWatcher(t testing.TB, world *replica.World, space wire.Space, at geom.Vec) *watcher {
	t.Helper()
	viewer, err := world.AddViewer("player", at)
	if err != nil {
		t.Fatal(err)
	}
	viewer.Body.Show(true)
	w := &watcher{Viewer: viewer}
	w.read(t, wire.AppendWelcome(nil, wire.Welcome{Dimensions: int(space)}))
	return w
}

func (w *watcher) read(t testing.TB, frame []byte) {
	t.Helper()
	w.frame = frame
	err := w.mirror.Read(frame, func(record *wire.ServerRecord) {
		if record.Type == wire.ServerEvent {
			w.events = append(w.events, record.Property.Name)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (w *watcher) update(t testing.TB, world *replica.World, tick int64) {
	t.Helper()
	w.read(t, world.AppendSnapshot(wire.AppendTick(nil, tick), w.Viewer))
}

func add(t testing.TB, world *replica.World, at geom.Vec, owner *replica.Viewer) *replica.Body {
	t.Helper()
	body, err := world.Add("thing", "", at, owner)
	if err != nil {
		t.Fatal(err)
	}
	body.Show(true)
	return body
}

// model is what the test knows to be true of a body.
type model struct {
	owner           *watcher
	public, private map[string][]byte
}

// churn changes a world at random, and checks what each client ends up with.
type churn struct {
	t               *testing.T
	random          *rand.Rand
	space           wire.Space
	view, tolerance float64
	world           *replica.World
	watchers        []*watcher
	bodies          []*replica.Body
	models          map[int64]*model
}

func (c *churn) vec(reach float64) geom.Vec {
	part := func() float64 { return (c.random.Float64()*2 - 1) * reach }
	return geom.Vec{X: part(), Y: part(), Z: part() * float64(c.space-wire.Flat)}
}

func (c *churn) track(body *replica.Body, owner *watcher) {
	c.bodies = append(c.bodies, body)
	c.models[body.ID] = &model{owner, map[string][]byte{}, map[string][]byte{}}
}

func (c *churn) change() {
	index := c.random.IntN(len(c.bodies))
	body, name := c.bodies[index], fmt.Sprint("p", c.random.IntN(3))
	truth := c.models[body.ID]
	switch c.random.IntN(9) {
	case 0:
		owner := c.watchers[c.random.IntN(len(c.watchers))]
		c.track(add(c.t, c.world, c.vec(c.view*2), owner.Viewer), owner)
	case 1:
		if index >= len(c.watchers) {
			c.world.Remove(body)
			c.bodies = slices.Delete(c.bodies, index, index+1)
		}
	case 2:
		body.Teleport(c.vec(c.view*2), geom.Vec{})
	case 3:
		body.Turn(geom.Vec{Z: c.random.Float64()*6 - 3})
	case 4:
		body.Show(c.random.IntN(4) > 0)
	case 5:
		testkit.Must(c.t, body.SetProperty(name, nil, false))
		delete(truth.public, name)
		delete(truth.private, name)
	case 6:
		value := fmt.Appendf(nil, "public%d", c.random.Int())
		testkit.Must(c.t, body.SetProperty(name, value, false))
		truth.public[name], truth.private[name] = value, value
	case 7:
		truth.private[name] = fmt.Appendf(nil, "secret of %d;%d", truth.owner.Body.ID, c.random.Int())
		testkit.Must(c.t, body.SetProperty(name, truth.private[name], true))
		delete(truth.public, name)
	default:
		body.Move(body.Position(), c.vec(c.view*c.random.Float64()))
	}
}

func (c *churn) check(w *watcher) {
	t := c.t
	if bytes.Count(w.frame, []byte("secret of ")) != bytes.Count(w.frame, fmt.Appendf(nil, "secret of %d;", w.Body.ID)) {
		t.Fatalf("a frame holds another owner's property: %q", w.frame)
	}
	inView := 0
	for _, body := range c.bodies {
		seen, distance := w.mirror.Find(body.ID), body.Position().DistanceTo(w.Body.Position())
		if w.Sees(body) != (seen != nil) {
			t.Fatalf("Sees is %v for body %d, against the client", w.Sees(body), body.ID)
		}
		if seen == nil {
			if body == w.Body || body.Shown() && distance <= c.view {
				t.Fatalf("body %d is missing at a distance of %.1f", body.ID, distance)
			}
			continue
		}
		inView++
		if body != w.Body && (!body.Shown() || distance > c.view*1.1) {
			t.Fatalf("body %d was sent at a distance of %.1f, shown %v", body.ID, distance, body.Shown())
		}
		if off := w.mirror.Position(seen).DistanceTo(body.Position()); off > c.tolerance {
			t.Fatalf("body %d is off by %v", body.ID, off)
		}
		if off := math.Abs(seen.Rotation.Angles().Z - body.Rotation().Z); off > 1e-4 {
			t.Fatalf("body %d is turned off by %v", body.ID, off)
		}
		want := c.models[body.ID].public
		if c.models[body.ID].owner == w {
			want = c.models[body.ID].private
		}
		if !maps.EqualFunc(seen.Properties, want, bytes.Equal) {
			t.Fatalf("body %d has %q, want %q", body.ID, seen.Properties, want)
		}
	}
	if inView != w.mirror.Len() {
		t.Fatalf("the client holds %d ghosts", w.mirror.Len()-inView)
	}
}

func TestClientsHoldExactlyWhatIsInViewEvenWhenTheySkipTicks(t *testing.T) {
	for seed := range uint64(8) {
		c := &churn{t: t, random: rand.New(rand.NewPCG(seed, 1)), space: wire.Flat, view: 800, tolerance: 0.25, models: map[int64]*model{}}
		if seed%2 == 1 {
			c.space, c.view, c.tolerance = wire.Solid, 50, 0.005
		}
		c.world = replica.NewWorld(c.space, c.view, c.tolerance)
		for range 6 {
			w := newWatcher(t, c.world, c.space, c.vec(c.view))
			c.watchers = append(c.watchers, w)
			c.track(w.Body, w)
		}
		for range 60 {
			c.track(add(t, c.world, c.vec(c.view*2), c.watchers[0].Viewer), c.watchers[0])
		}
		for tick := int64(1); tick < 200; tick++ {
			for _, body := range c.bodies {
				body.Move(body.Position().Add(body.Velocity().Scale(0.05)), body.Velocity())
			}
			for range 25 {
				c.change()
			}
			c.world.Commit(tick)
			for i, w := range c.watchers {
				if c.random.IntN(i+1) == 0 {
					w.update(t, c.world, tick)
					c.check(w)
				}
			}
		}
	}
}

func TestASteadyWalkerCostsNothingAndATurnCostsOneNudge(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 5000, 0.25)
	w, walker := newWatcher(t, world, wire.Flat, geom.Vec{}), add(t, world, geom.Vec{}, nil)
	velocity := geom.Vec{X: 200}
	walker.Move(geom.Vec{}, velocity)
	for tick := int64(1); tick < 200; tick++ {
		want := 3
		if tick == 100 {
			velocity, want = geom.Vec{Y: -200}, 3+2+wire.NudgeSize
		}
		walker.Move(walker.Position().Add(velocity.Scale(0.05)), velocity)
		world.Commit(tick)
		w.update(t, world, tick)
		if tick > 1 && len(w.frame) != want {
			t.Fatalf("tick %d took %d bytes, want %d", tick, len(w.frame), want)
		}
	}
}

func TestNothingFlickersAtTheEdgeOfView(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 100, 0.25)
	w, body := newWatcher(t, world, wire.Flat, geom.Vec{}), add(t, world, geom.Vec{}, nil)
	var seen []bool
	for i, x := range []float64{105, 99, 105, 99, 111, 105} {
		body.Move(geom.Vec{X: x}, geom.Vec{})
		world.Commit(int64(i + 1))
		w.update(t, world, int64(i+1))
		seen = append(seen, w.mirror.Find(body.ID) != nil)
	}
	if want := []bool{false, true, true, true, false, false}; !slices.Equal(seen, want) {
		t.Errorf("seen %v, want %v", seen, want)
	}
}

func TestEventsReachThoseWhoSeeTheBodyOnce(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 100, 0.25)
	owner, near := newWatcher(t, world, wire.Flat, geom.Vec{}), newWatcher(t, world, wire.Flat, geom.Vec{X: 50})
	far := newWatcher(t, world, wire.Flat, geom.Vec{X: 500})
	for tick := int64(1); tick <= 3; tick++ {
		if tick < 3 {
			testkit.Must(t, owner.Body.Emit("all", []byte{1}, replica.Audience{}))
			testkit.Must(t, owner.Body.Emit("others", []byte{1}, replica.Audience{SkipOwner: true}))
		}
		world.Commit(tick)
		for _, w := range []*watcher{owner, near, far} {
			w.update(t, world, tick)
		}
	}
	if got, want := fmt.Sprint(owner.events, near.events, far.events), "[all all] [all others all others] []"; got != want {
		t.Errorf("events %s, want %s", got, want)
	}
}

func TestACrowdOfLargeEntitiesArrivesOverSeveralFrames(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 100, 0.25)
	w := newWatcher(t, world, wire.Flat, geom.Vec{})
	for range 60 {
		testkit.Must(t, add(t, world, geom.Vec{}, nil).SetProperty("blob", make([]byte, 200<<10), false))
	}
	for tick := int64(1); tick <= 12; tick++ {
		world.Commit(tick)
		if w.update(t, world, tick); len(w.frame) > 2<<20 {
			t.Fatalf("a frame has %d bytes", len(w.frame))
		}
	}
	if w.mirror.Len() != 61 {
		t.Errorf("the client has %d entities, want 61", w.mirror.Len())
	}
	if err := w.Body.SetProperty("blob", make([]byte, replica.MaxBodyBytes), false); err == nil {
		t.Error("a property over the limit was taken")
	}
}

func TestDrawnAtRewindsAndExtrapolatesAsAClientDoes(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 100, 0.25)
	body := add(t, world, geom.Vec{}, nil)
	for tick := int64(1); tick <= 30; tick++ {
		switch {
		case tick <= 10:
			body.Move(geom.Vec{X: float64(tick) * 10}, geom.Vec{X: 200})
		case tick == 20:
			body.Teleport(geom.Vec{X: -500}, geom.Vec{})
		case tick < 20:
			body.Move(geom.Vec{X: 100, Y: float64(tick-10) * 10}, geom.Vec{Y: 200})
		}
		world.Commit(tick)
	}
	for _, c := range []struct {
		time  float64
		known int64
		want  geom.Vec
	}{
		{5.5, 30, geom.Vec{X: 55}},
		{10.5, 30, geom.Vec{X: 100, Y: 5}},
		{13, 10, geom.Vec{X: 130}},
		{19.5, 30, geom.Vec{X: 100, Y: 95}},
		{20, 30, geom.Vec{X: -500}},
		{-4, 30, geom.Vec{X: 10}},
	} {
		if got := body.DrawnAt(c.time, c.known); got.DistanceTo(c.want) > 1e-9 {
			t.Errorf("at %v, knowing %d: %v, want %v", c.time, c.known, got, c.want)
		}
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	world := replica.NewWorld(wire.Flat, 800, 0.25)
	var viewers []*replica.Viewer
	for i := range 50 {
		viewers = append(viewers, newWatcher(t, world, wire.Flat, geom.Vec{X: float64(i) * 60}).Viewer)
	}
	var frame []byte
	var tick int64
	swerve := func() {
		tick++
		for _, viewer := range viewers {
			velocity := geom.Vec{Y: float64(tick%2*400 - 200)}
			viewer.Body.Move(viewer.Body.Position().Add(velocity.Scale(0.05)), velocity)
		}
		world.Commit(tick)
		for _, viewer := range viewers {
			frame = world.AppendSnapshot(frame[:0], viewer)
		}
	}
	for range 4 * replica.HistoryTicks {
		swerve()
	}
	if allocations := testing.AllocsPerRun(100, swerve); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}
