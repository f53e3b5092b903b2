package motion

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/simulation/step"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	seconds  = flag.Int64("seconds", 15, "how long each simulated match lasts")
	plotPath = flag.String("plot", "", "where to save the prediction error, as JSON for dev/internal/plot/draw")
)

type plotPanel struct {
	Title, XLabel, YLabel string
	Lines                 []plotLine
}

type plotLine struct {
	Name   string
	X, Y   []float64
	Dashed bool
}

func (m *match) errorLine() plotLine {
	line := plotLine{Name: fmt.Sprintf("%s, %d in the room", m.world.arena.Level.Mode, 1+len(m.others)), Dashed: len(m.others) > 0}
	for _, drawn := range m.frames {
		line.X, line.Y = append(line.X, float64(drawn.Time)/second), append(line.Y, drawn.Error)
	}
	return line
}

func TestPredictionError(t *testing.T) {
	var panels []plotPanel
	for _, route := range lag.All() {
		panel := plotPanel{Title: route.Name, XLabel: "seconds", YLabel: "prediction error, px"}
		for _, name := range []string{"dungeon", "cliffs"} {
			var alone []frame
			for _, players := range []int{1, 20} {
				t.Run(fmt.Sprintf("%s/%s/%d", route.Name, name, players), func(t *testing.T) {
					m := newMatch(t, matchSetup{level: name, link: route, players: players})
					m.roam(*seconds)
					count := int64(len(m.corrections()))
					t.Logf("%d corrections in %d s", count, *seconds)
					if route == lag.Fibre && count > 0 || route == lag.Wifi && count > *seconds/60 {
						t.Errorf("corrected at %+v", m.corrections())
					}
					if players == 1 {
						alone = m.frames
					} else if alone != nil && !slices.Equal(alone, m.frames) {
						t.Error("the player moved differently in a crowd")
					}
					panel.Lines = append(panel.Lines, m.errorLine())
					m.hold(step.Input{}, 40)
					if name == "dungeon" && m.drawn().DistanceTo(m.Position()) > 0.001 {
						t.Errorf("at rest the client has %v and the server %v", m.drawn(), m.Position())
					}
				})
			}
		}
		panels = append(panels, panel)
	}
	if *plotPath != "" {
		content, err := json.Marshal(panels)
		testkit.Must(t, err)
		testkit.WriteFile(t, string(content), *plotPath)
	}
}

func TestAReleasedKeyStopsAndAPushIsOneSmoothCorrection(t *testing.T) {
	m := newMatch(t, matchSetup{level: "dungeon", link: lag.Wifi, players: 1})
	m.hold(step.Input{}, 20)
	m.frames = nil
	m.hold(right, 10)
	m.hold(step.Input{}, 30)
	stopped := m.drawn()
	m.Push(vec(600, 0))
	m.hold(step.Input{}, 40)
	for i, drawn := range m.frames[1:] {
		if stride := drawn.Position[0] - m.frames[i].Position[0]; stride < 0 || stride > 16 {
			t.Fatalf("frame %d moved the player by %v px", i, stride)
		}
	}
	if math.Abs(stopped.X-228) > 5 || m.drawn().X < stopped.X+75 || m.drawn().DistanceTo(m.Position()) > 0.001 {
		t.Errorf("stopped at %v, and was pushed to %v, where the server has %v", stopped, m.drawn(), m.Position())
	}
	if all := m.corrections(); len(all) != 1 || all[0].Error < 20 {
		t.Errorf("corrected at %+v", all)
	}
}

func TestPredictionFollowsDoorsLiftsAndTeleports(t *testing.T) {
	m := newMatch(t, matchSetup{level: "cliffs", link: lag.Wifi, players: 1})
	m.Teleport(vec(800, 146))
	testkit.Must(t, m.world.SetWall("Door", false, 30))
	m.hold(right, 28)
	if last := m.frames[len(m.frames)-1]; !last.Door || m.drawn().DistanceTo(vec(830, 146)) > 0.1 {
		t.Fatalf("before the switch: %+v", last)
	}
	m.hold(right, 8)
	if last := m.frames[len(m.frames)-1]; last.Door || m.drawn().X < 870 {
		t.Fatalf("after the switch: %+v", last)
	}
	m.hold(step.Input{}, 10)
	hoist, err := m.world.TrackPosition("Hoist", m.Time())
	testkit.Must(t, err)
	m.Teleport(hoist.Add(vec(0, -40)))
	m.hold(step.Input{}, 120)
	hoist, err = m.world.TrackPosition("Hoist", roomStart+m.frames[len(m.frames)-1].Time)
	if testkit.Must(t, err); m.drawn().DistanceTo(hoist.Add(vec(0, -20))) > 0.2 || len(m.corrections()) > 0 {
		t.Fatalf("the rider is at %v and the lift at %v; corrected at %+v", m.drawn(), hoist, m.corrections())
	}
}

func TestAStallPastTheCreditIsMendedOnBothSides(t *testing.T) {
	m := newMatch(t, matchSetup{level: "dungeon", link: lag.Fibre, players: 1})
	m.hold(step.Input{}, 10)
	for range 30 {
		m.ticks++
		m.playClient(right)
		m.inFlight = nil
		m.playServer(right)
	}
	m.hold(step.Input{}, 40)
	if len(m.corrections()) == 0 || m.drawn().DistanceTo(m.Position()) > 0.001 {
		t.Fatalf("the client has %v and the server %v", m.drawn(), m.Position())
	}
}

func TestARestingPlayerSendsLittle(t *testing.T) {
	for name, most := range map[string]int{"cliffs": 20, "rooftops": 0} {
		m := newMatch(t, matchSetup{level: name, link: lag.Fibre, players: 1})
		m.hold(step.Input{}, 20)
		m.upstream = nil
		if m.hold(step.Input{}, 80); len(m.upstream) > most {
			t.Errorf("%s: %d payloads in 4 s", name, len(m.upstream))
		}
	}
}

func TestHonestPlayOnMobileIsNeverCorrected(t *testing.T) {
	for _, setup := range []matchSetup{
		{level: "rooftops", fps: 60, physics: 60},
		{level: "rooftops", fps: 30, physics: 120},
		{level: "courtyard", fps: 144, physics: 60},
	} {
		t.Run(fmt.Sprintf("%s/%dfps/%dHz", setup.level, setup.fps, setup.physics), func(t *testing.T) {
			setup.link, setup.players = lag.Mobile, 1
			m := newMatch(t, setup)
			m.roam(*seconds)
			if all := m.corrections(); len(all) > 0 || int64(len(m.upstream)) < 5**seconds {
				limit, _, _ := m.TakeViolation()
				t.Fatalf("%d reports; corrected at %+v, last for %s", len(m.upstream), all, limit)
			}
		})
	}
}

func TestAStraightWalkerStaysOnOneLine(t *testing.T) {
	m := newMatch(t, matchSetup{level: "rooftops", link: lag.Wifi, players: 1, fps: 144, physics: 60})
	m.Teleport(vec(690, 434))
	m.hold(step.Input{}, 40)
	m.hold(right, 8)
	from, since, reports := m.Position(), m.ticks, len(m.upstream)
	for range 10 {
		m.hold(right, 1)
		if want := from.Add(vec(11*float64(m.ticks-since), 0)); m.Position().DistanceTo(want) > 0.05 {
			t.Fatalf("at %v, off the line at %v", m.Position(), want)
		}
	}
	if sent := len(m.upstream) - reports; sent != 5 {
		t.Errorf("%d reports in half a second", sent)
	}
}

// Each client joins a room that is 30 hours old, and sets its clock over its link.
func TestASawIsInOnePlaceForEveryone(t *testing.T) {
	for name, speed := range map[string]float64{"dungeon": 140, "courtyard": 4} {
		var first []frame
		for _, route := range []lag.Link{lag.Wifi, lag.Mobile} {
			m := newMatch(t, matchSetup{level: name, link: route, clock: route.Name, players: 1, joinAt: 20 * 3600 * 30})
			testkit.Must(t, m.world.StartTrack("Saw", roomStart+1234567))
			m.hold(step.Input{}, 300)
			if waiting := m.frames[30]; waiting.Ready || waiting.Saw != m.frames[0].Saw {
				t.Errorf("%s: the saw did not wait for the clock: %+v", name, waiting)
			}
			var worst float64
			for i := 600; i < len(m.frames); i++ {
				want, err := m.world.TrackPosition("Saw", roomStart+m.frames[i].Time)
				testkit.Must(t, err)
				worst = max(worst, vecOf(m.frames[i].Saw).DistanceTo(want))
				if first != nil {
					worst = max(worst, vecOf(m.frames[i].Saw).DistanceTo(vecOf(first[i].Saw)))
				}
			}
			t.Logf("%s on %s: off by at most %.1f ms of travel", name, route.Name, 1000*worst/speed)
			if first = m.frames; worst > speed/100 {
				t.Error("that is over 10 ms")
			}
		}
	}
}
