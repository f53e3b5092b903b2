package motion

import (
	"encoding/hex"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/client/pilot"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/simulation/geom"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

// packet is a payload with the time at which it is sent or arrives, since the room's start.
type packet struct {
	Time int64  `json:"time"`
	Hex  string `json:"hex"`
}

// frame is what the client drew.
type frame struct {
	Time          int64
	Position, Saw [3]float64
	// Error is how far off the player was, if the frame had a correction.
	Error float64
	// Door is whether it is solid, and Ready whether the clock is.
	Door, Ready bool
}

func vecOf(parts [3]float64) geom.Vec { return geom.Vec{X: parts[0], Y: parts[1], Z: parts[2]} }

// match is the add-on's own movement, in real Godot with a demo scene, against
// this package. Both run on simulated time, a tick at a turn, over a simulated link.
type match struct {
	*testing.T
	*Mover
	godot            *testkit.Process
	up, down         *lag.Path
	inFlight, unsent []packet
	ticks            int64
	others           map[*Mover]*pilot.Pilot

	frames   []frame
	upstream []packet
}

type matchSetup struct {
	level   string
	link    lag.Link
	players int
	// joinAt is the tick at which the player joins.
	joinAt int64
	// fps and physics are the client's rates, 60 by default.
	fps, physics int
	// clock names the link over which the client sets its clock. With none, the clock is perfect.
	clock string
}

func newMatch(t *testing.T, setup matchSetup) *match {
	t.Helper()
	source := demo(t, setup.level)
	arena, err := NewArena(source)
	testkit.Must(t, err)
	geometry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(arena.Packed) }))
	t.Cleanup(geometry.Close)
	world := NewWorld(arena, roomStart)
	world.Advance(setup.joinAt)
	m := &match{T: t, Mover: world.NewMover(), up: setup.link.Path(1), down: setup.link.Path(2), ticks: setup.joinAt, others: map[*Mover]*pilot.Pilot{}}
	m.Teleport(source.Spawns[0].Position)
	for range setup.players - 1 {
		other := world.NewMover()
		other.Teleport(source.Spawns[0].Position)
		m.others[other] = pilot.New(roomStart, source.Dimensions)
	}
	if setup.fps == 0 {
		setup.fps, setup.physics = 60, 60
	}
	details, err := json.Marshal(map[string]any{
		"mode": source.Mode, "dimensions": source.Dimensions, "geometry": arena.Hash, "scene": source.Scene,
		"url": geometry.URL, "time": setup.joinAt * tickTime, "fps": setup.fps, "physics": setup.physics, "clock": setup.clock,
	})
	testkit.Must(t, err)
	m.godot = testkit.Godot{
		Script: "res://tests/movement/lockstep.gd", Args: []string{hex.EncodeToString(details)},
		Flags: []string{"--fixed-fps", strconv.Itoa(setup.fps)},
	}.Start(t)
	return m
}

func arrivalOn(path *lag.Path, sent int64) int64 {
	return path.Arrival(time.UnixMicro(sent)).UnixMicro()
}

// hold plays some ticks with the keys of an input held.
func (m *match) hold(input step.Input, ticks int) {
	for range ticks {
		m.ticks++
		m.playClient(input)
		m.playServer(input)
	}
}

func (m *match) playClient(input step.Input) {
	turn, err := json.Marshal(map[string]any{"until": m.ticks * tickTime, "input": input, "packets": append([]packet{}, m.unsent...)})
	testkit.Must(m, err)
	m.unsent = nil
	m.godot.Send(string(turn))
	var played struct {
		Packets []packet
		Frames  []frame
	}
	m.godot.Await("played", &played)
	m.frames, m.upstream = append(m.frames, played.Frames...), append(m.upstream, played.Packets...)
	for _, sent := range played.Packets {
		m.inFlight = append(m.inFlight, packet{arrivalOn(m.up, sent.Time), sent.Hex})
	}
}

func (m *match) playServer(input step.Input) {
	now := m.ticks * tickTime
	for ; len(m.inFlight) > 0 && m.inFlight[0].Time <= now; m.inFlight = m.inFlight[1:] {
		payload, err := hex.DecodeString(m.inFlight[0].Hex)
		testkit.Must(m, err)
		future, err := m.Receive(payload, roomStart+m.inFlight[0].Time)
		if testkit.Must(m, err); future {
			m.Fatal("an honest payload seemed to be from the future")
		}
	}
	m.world.Advance(m.ticks)
	// The others hold the same keys, so that they crowd the player.
	for other, itsPilot := range m.others {
		_, err := other.Receive(itsPilot.Move(roomStart+now, input), roomStart+now)
		testkit.Must(m, err)
		other.Tick(nil)
	}
	m.Tick(nil)
	if m.TakeRespawn() {
		m.Teleport(m.world.arena.Level.Spawns[0].Position)
	}
	// Every snapshot takes its turn on the link, with or without a payload.
	if arrival, payload := arrivalOn(m.down, now), m.AppendUpdate(nil); len(payload) > 0 {
		m.unsent = append(m.unsent, packet{arrival, hex.EncodeToString(payload)})
	}
}

// roam plays at random, and so runs along walls, into corners and off ledges.
func (m *match) roam(seconds int64) {
	random, end := rand.New(rand.NewPCG(3, 4)), m.ticks+seconds*20
	for m.ticks < end {
		axis := func() int8 { return int8(step.FullTilt * (random.IntN(3) - 1)) }
		input, ticks := step.Input{X: axis(), Y: axis()}, 2+random.IntN(30)
		for ; ticks > 0 && m.ticks < end; ticks-- {
			input.Jump = input.Jump != (random.IntN(6) == 0) && m.world.arena.Level.Mode != level.TopDown
			m.hold(input, 1)
		}
	}
}

func (m *match) corrections() []frame {
	return slices.DeleteFunc(slices.Clone(m.frames), func(f frame) bool { return f.Error == 0 })
}

func (m *match) drawn() geom.Vec { return vecOf(m.frames[len(m.frames)-1].Position) }
