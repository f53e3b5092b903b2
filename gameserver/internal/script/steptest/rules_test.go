package steptest

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/movewire"
	"github.com/tickhall/tickhall/internal/testkit"
)

type vec = gameserver.Vec

func (m *match) wantAt(what string, want vec, within float64) {
	m.Helper()
	if at := m.player.Position(); at.DistanceTo(want) > within || m.lastDrawn().DistanceTo(at) > within {
		m.Errorf("%s: the server has %v and the game %v, want %v", what, at, m.lastDrawn(), want)
	}
}

func TestPredictionFollowsTheRules(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Fibre})
	m.do("set", map[string]any{"sensitivity": 7})
	m.player.Teleport(vec{X: -50, Y: -12})
	m.play(second)
	m.wantAt("a teleport", vec{X: -50, Y: -12}, 0.2)
	if slices.ContainsFunc(m.drawn, func(at vec) bool { return at.X < -1 && at.X > -49 }) || len(m.corrections) > 0 {
		t.Errorf("a teleport was smoothed, or counted: %v", m.corrections)
	}

	m.drawn = nil
	m.player.Push(vec{Y: -300})
	m.play(2 * second)
	if !slices.ContainsFunc(m.drawn, func(at vec) bool { return at.Y < -40 }) {
		t.Error("a push did not throw the player up")
	}

	m.player.SetFrozen(true)
	m.play(second / 2)
	m.corrections = nil
	m.hold(second, "right", "jump")
	m.wantAt("frozen", vec{X: -50, Y: -12}, 0.2)
	m.hold(second / 2)
	m.player.SetFrozen(false)

	m.ask("set", map[string]any{"speed": 40.0})
	m.play(second)
	if len(m.corrections) != 1 || m.corrections[0].Cause != "speed" {
		t.Errorf("want one correction that names speed, got %v", m.corrections)
	}
	m.hold(second, "right")
	m.hold(second)
	m.wantAt("a second at 40 px/s", vec{X: -10, Y: -12}, 1)
	if own := m.do("get", ".", "sensitivity"); own != 7.0 || len(m.corrections) != 1 {
		t.Errorf("the game's own variable is %v, after %v", own, m.corrections)
	}

	// At 30 px a step, Godot alone would miss most of the gates.
	m.ask("set", map[string]any{"dash_speed": 1800.0, "dash_left": 0.4, "facing": -1.0})
	m.play(second)
	entered, _ := m.ask("entered", nil).([]any)
	if got := fmt.Sprint(entered); got != "[Coin0 Coin1 Coin2 Coin3 Coin4 Gate0 Gate1 Gate2 Gate3 Gate4 Spike0 Spike1 Spike2 Spike3 Spike4]" {
		t.Errorf("a dash through areas that watch the body, watch its hurtbox, or are watched by it, entered %s", got)
	}

	m.player.Teleport(vec{X: 900})
	m.play(4 * second)
	m.wantAt("a fall off the level", vec{Y: -12}, 0.2)
}

func TestLiftsDoorsAndTraps(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		level, walk string
		// aboard is from the lift to its rider, and stop is where the shut door holds the player.
		aboard, start, stop vec
		near                float64
	}{
		{"platformer", "right", vec{Y: -16}, vec{X: 150, Y: -12}, vec{X: 186, Y: -12}, 1},
		{"first_person", "forward", vec{Y: 0.15}, vec{Z: -2}, vec{Z: -4.4}, 0.03},
	} {
		t.Run(c.level, func(t *testing.T) {
			m := newMatch(t, setup{level: c.level, link: lag.Wifi})
			var trapped, rode int
			var slip float64
			var offset *vec
			m.room.OnStep(func(p *gameserver.Player, at time.Time) {
				trapped += len(p.TrapsTouching(at))
				if lift, err := m.room.PathPosition("Lift", at); err == nil && offset != nil {
					if rode++; rode == 1 {
						*offset = p.Position().Sub(lift)
					}
					slip = max(slip, p.Position().Sub(lift).DistanceTo(*offset))
				}
			})
			testkit.Must(t, m.room.StartPath("Lift", m.room.Now().Add(2*time.Second)))
			m.play(second / 2)
			lift, err := m.room.PathPosition("Lift", m.room.Now())
			testkit.Must(t, err)
			m.player.Teleport(lift.Add(c.aboard.Scale(1.1)))
			m.play(second)
			offset, m.corrections = &vec{}, nil
			m.play(5 * second)
			if offset.DistanceTo(c.aboard) > c.near || slip > 2*c.near || rode < 250 || len(m.corrections) > 0 {
				t.Errorf("a rider at %v slipped by %.3f in %d steps, with the corrections %v", *offset, slip, rode, m.corrections)
			}

			offset = nil
			m.player.Teleport(c.start)
			m.play(second / 2)
			m.hold(2*second, c.walk)
			m.wantAt("at the shut door", c.stop, c.near)
			if trapped > 0 {
				t.Error("the trap behind the door touched the player")
			}
			testkit.Must(t, m.room.SetWall("Door", false))
			m.play(2 * second)
			if trapped == 0 || m.do("get", "../Door", "solid") != false {
				t.Errorf("with the door open, the player got to %v and met no trap", m.player.Position())
			}
			if said := m.warnings(); len(said) > 0 {
				t.Errorf("a lift or a door was warned of: %q", said)
			}
		})
	}
}

func TestWhatATweenMovesIsNamedOnce(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		level, floor, walk, lift string
		// beside is where walk presses the player against the door.
		beside vec
	}{
		{"platformer", "Tiles", "right", "Use a TickhallLift for", vec{X: 180, Y: -12}},
		{"first_person", "Floor", "forward", "Use a TickhallLift3D for", vec{Z: -4}},
	} {
		t.Run(c.level, func(t *testing.T) {
			m := newMatch(t, setup{level: c.level, link: lag.Fibre})
			m.do("nudge", "../"+c.floor)
			m.play(second / 2)
			if said := m.warnings(); len(said) > 0 {
				t.Fatalf("a floor that was put in its place was warned of: %q", said)
			}
			m.do("slide", "../"+c.floor, "position:x", 0.5)
			m.play(second)
			m.player.Teleport(c.beside)
			m.hold(second, c.walk)
			m.do("slide", "../Door", "position:y", 0.5)
			m.play(second)
			m.game.AwaitLine("/Door moves")
			said := m.warnings()
			if len(said) != 2 || !strings.Contains(said[0], "/"+c.floor+" moves") || !strings.Contains(said[0], c.lift) ||
				!strings.Contains(said[1], "only its sprite or mesh") {
				t.Errorf("want the floor and the door named once each, got %q", said)
			}
		})
	}
}

// run has the player run and dash at the door, jump at it, and returns each of their steps on the server.
func run(t *testing.T, cheat ...any) (*match, []vec) {
	t.Helper()
	m := newMatch(t, setup{level: "platformer", link: lag.Fibre})
	var path []vec
	m.room.OnStep(func(p *gameserver.Player, _ time.Time) { path = append(path, p.Position()) })
	m.do(cheat...)
	for range 10 {
		m.hold(2, "right", "dash")
		m.hold(2, "right", "jump")
	}
	return m, path
}

func TestAChangedGameGainsNothing(t *testing.T) {
	t.Parallel()
	_, honest := run(t, "set", map[string]any{})
	if end := honest[len(honest)-1]; end.X < 150 {
		t.Fatalf("an honest player got only to %v", end)
	}
	m, path := run(t, "set", map[string]any{"collision_mask": 0, "speed": 480, "gravity": 0, "dash_cooldown": 0})
	if !slices.Equal(path, honest) {
		t.Errorf("with no walls, gravity or cooldown, and at thrice the speed, the player got to %v and not %v", path[len(path)-1], honest[len(honest)-1])
	}
	if visible("platformer", m.corrections) == 0 {
		t.Error("the changes had no effect in the game either")
	}

	m, path = run(t, "clock", 3)
	// Their steps may catch up with the server's clock, which an honest player's trail by the latency.
	if lead := len(path) - len(honest); lead > 8 {
		t.Errorf("a fast clock took %d more steps", lead)
	}
	if m.conn.goodbye != nil {
		t.Errorf("a fast clock ended the session: %v", m.conn.goodbye)
	}
}

func TestOnePlayerTakesNothingFromAnother(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Fibre, others: 1})
	if own, theirs := m.ask("grow_hurtbox", nil), m.askAs(m.others[0].conn, "grow_hurtbox", nil); own != 11.0 || theirs != 11.0 {
		t.Errorf("two hurtboxes that each grew by 1 from 10 have the radii %v and %v", own, theirs)
	}
	m.ask("set", map[string]any{"stops_time": true})
	m.play(second / 2)
	if scale, isRemote := m.ask("time_scale", nil), m.ask("get", "is_remote"); scale != 1.0 || isRemote != true {
		t.Errorf("after a step, the time scale is %v and is_remote is %v", scale, isRemote)
	}

	lurker := &other{conn: &conn{tb: t}, driver: newDriver(roomStart, 2, 1), isStill: true}
	m.host.Admit(seat.Arrival{Conn: lurker.conn, Account: 3, Name: "lurker"})
	m.others = append(m.others, lurker)
	for _, actions := range [][]movewire.Action{nil, {{Index: 255, Flags: movewire.Held}}} {
		for range second / 2 {
			m.play(1)
			lurker.move(lurker.driver.Steer(roomStart+m.now(), movewire.Controls{Actions: actions}), m.now())
		}
		if hidden := m.room.Players()[2].IsHidden(); hidden != (actions == nil) {
			t.Errorf("with no READY and the actions %v, hidden is %v", actions, hidden)
		}
	}
}

func TestStepsThatAreHeldBackInAFreezeAreTakenFrozen(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Fibre, others: 1})
	cheat, player := m.others[0], m.room.Players()[0]
	cheat.isStill = true
	player.Teleport(vec{Y: -12})
	player.SetFrozen(true)
	m.play(2 * second)
	start := player.Position()
	var right movewire.Controls
	for index, action := range cheat.driver.Layout.Actions {
		if action.Name == "right" {
			right.Actions = []movewire.Action{{Index: uint8(index), Strength: 255, RawStrength: 255, Flags: movewire.Held}}
		}
	}
	var held [][]byte
	for range second {
		m.play(1)
		held = append(held, bytes.Clone(cheat.driver.Steer(roomStart+m.now(), right)))
	}
	player.SetFrozen(false)
	for _, payload := range held {
		cheat.move(payload, m.now())
	}
	m.play(second)
	if gained := player.Position().X - start.X; gained != 0 {
		t.Errorf("the steps of the freeze moved the player by %v px", gained)
	}
	for range second {
		m.play(1)
		cheat.move(cheat.driver.Steer(roomStart+m.now(), right), m.now())
	}
	if player.Position().X == start.X {
		t.Error("the player stayed frozen")
	}
}

func TestAPressDuringALongHitchReachesTheServer(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Wifi})
	for range 2 * second {
		m.playServer()
	}
	m.do("tap_in_hitch", "crouch", m.now())
	m.play(second)
	if presses := m.ask("get", "presses"); presses != int64(1) {
		t.Errorf("the server's step saw %v presses", presses)
	}
}

func TestBadValuesNeverReachTheScript(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Fibre, others: 1})
	sender := m.others[0]
	sender.isStill = true
	send := func(controls movewire.Controls) {
		for range second / 2 {
			sender.move(sender.driver.Steer(roomStart+m.now(), controls), m.now())
			m.play(1)
		}
	}
	want := func(what string, aim float64, slot int64) {
		t.Helper()
		if gotAim, gotSlot := m.askAs(sender.conn, "get", "farthest_aim"), m.askAs(sender.conn, "get", "slot"); gotAim != aim || gotSlot != slot {
			t.Errorf("%s: the script got %v and %v, want %v and %v", what, gotAim, gotSlot, aim, slot)
		}
	}
	send(movewire.Controls{Values: []float32{100, 0, 1.6}, Actions: []movewire.Action{{Index: 255, Flags: movewire.Held}}})
	want("a fraction for an int", 100, 2)
	send(movewire.Controls{Values: []float32{500, 0}})
	want("too few values", 100, 2)
	send(movewire.Controls{Values: []float32{-math.MaxFloat32, 0, math.MaxFloat32}})
	want("huge values", 1e6, 3)

	m.do("set", map[string]any{"slot": 99})
	m.play(second / 2)
	if inGame, onServer := m.do("get", ".", "slot"), m.ask("get", "slot"); inGame != 3.0 || onServer != int64(3) {
		t.Errorf("a value out of range is %v in the game and %v on the server", inGame, onServer)
	}

	send(movewire.Controls{Values: []float32{float32(math.NaN()), 0, 0}})
	if !fault.BadFrame.Is(sender.goodbye) || m.conn.goodbye != nil {
		t.Errorf("NaN gave its sender %v, and another player %v", sender.goodbye, m.conn.goodbye)
	}
}
