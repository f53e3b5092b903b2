package steptest

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/network/lag"
	"github.com/tickhall/tickhall/internal/testkit"
)

var isFull = flag.Bool("full", false, "play each controller for five minutes, in every setting")

func TestEachControllerIsPortedInTenLines(t *testing.T) {
	files := map[string][]string{"platformer": {"platformer"}, "first_person": {"first_person"}, "third_person": {"third_person", "ground", "air", "roll"}}
	for controller, names := range files {
		lines := func(folder string) (all []string) {
			for _, name := range names {
				all = append(all, strings.FieldsFunc(testkit.ReadFile(t, "testdata/game", folder, name+".gd"), func(r rune) bool { return r == '\n' })...)
			}
			return all
		}
		removed, added := lines("original"), 0
		for _, line := range lines("ported") {
			if index := slices.Index(removed, line); index >= 0 {
				removed = slices.Delete(removed, index, index+1)
			} else {
				added++
			}
		}
		if t.Logf("%s: %d lines", controller, added); max(added, len(removed)) > 10 {
			t.Errorf("%s has %d new lines for %d old ones", controller, added, len(removed))
		}
	}
}

func TestWithNoRoomAPortMovesAsItsOriginalDoes(t *testing.T) {
	t.Parallel()
	game := testkit.Godot{Project: project(t, jolt), Script: "res://alone.gd", Args: controllers, Flags: []string{"--fixed-fps", "60"}}.Run(t)
	played := testkit.Events[struct {
		Kind             string
		Apart, Travelled float64
	}](game, "played")
	for _, each := range played {
		if each.Travelled < 5 || each.Apart > each.Travelled/200 {
			t.Errorf("%s travelled %.2f, and was up to %.3f from its original", each.Kind, each.Travelled, each.Apart)
		}
	}
	if len(played) != len(controllers) || slices.ContainsFunc(game.Lines(), func(line string) bool { return strings.Contains(line, "Tickhall:") }) {
		t.Errorf("want each played with no warning, got %q", game.Lines())
	}
}

// hands is what hands.gd counted.
type hands struct{ Presses, Late, Travelled float64 }

// visible counts the corrections of over 1 px or 2 cm.
func visible(level string, corrections []correction) (count int) {
	least := 0.02
	if level == "platformer" {
		least = 1
	}
	for _, each := range corrections {
		if each.Error > least {
			count++
		}
	}
	return count
}

func describe(level string, corrections []correction, used hands, length time.Duration) string {
	largest := 0.0
	for _, each := range corrections {
		largest = max(largest, each.Error)
	}
	return fmt.Sprintf("%.1f visible corrections a minute (%d of %d in %v, the largest %.3f); %.0f of %.0f presses late; travelled %.0f",
		float64(visible(level, corrections))/length.Minutes(), visible(level, corrections), len(corrections), length, largest, used.Late, used.Presses, used.Travelled)
}

func roam(t *testing.T, s setup, length time.Duration) *match {
	t.Helper()
	m := newMatch(t, s)
	m.room.Every(4*time.Second, func() { testkit.Must(t, m.room.SetWall("Door", !m.room.WallIsSolid("Door"))) })
	m.do("roam")
	m.play(int(length / gameserver.TickInterval))
	counted, _ := m.do("hands").(map[string]any)
	var used hands
	used.Presses, _ = counted["presses"].(float64)
	used.Late, _ = counted["late"].(float64)
	used.Travelled, _ = counted["travelled"].(float64)
	t.Log(describe(s.level, m.corrections, used, length))
	if used.Presses < length.Seconds() || used.Late > 0 || used.Travelled < length.Seconds() {
		t.Errorf("want play, and each press in the next physics frame; got %+v", used)
	}
	isPromised := s.link == lag.Wifi && s.engine != godotPhysics
	if isPromised && float64(visible(s.level, m.corrections)) > math.Ceil(length.Minutes()) {
		t.Errorf("over one visible correction a minute: %v", m.corrections)
	}
	return m
}

func TestRandomPlayIsSeldomCorrected(t *testing.T) {
	t.Parallel()
	length, links, crowds := 15*time.Second, []lag.Link{lag.Wifi}, []int{19}
	if *isFull {
		length, links, crowds = 5*time.Minute, []lag.Link{lag.Wifi, lag.Mobile}, []int{0, 19}
	}
	for _, level := range controllers {
		engines := []string{jolt}
		if *isFull && level != "platformer" {
			engines = append(engines, godotPhysics)
		}
		for _, engine := range engines {
			for _, link := range links {
				for _, others := range crowds {
					name := fmt.Sprintf("%s/%s/%s/%d_others", level, strings.Fields(engine)[0], link.Name, others)
					t.Run(name, func(t *testing.T) { roam(t, setup{level: level, engine: engine, link: link, others: others}, length) })
				}
			}
		}
	}
}

func TestPredictionHoldsAtAnyFrameRate(t *testing.T) {
	t.Parallel()
	roam(t, setup{level: "platformer", link: lag.Wifi, fps: 13}, 6*time.Second)
	m := roam(t, setup{level: "platformer", link: lag.Wifi, fps: 144, physics: 30}, 4*time.Second)
	m.game.AwaitLine("Physics Ticks per Second to 60")

	m.player.Teleport(gameserver.Vec{Y: -13})
	m.hold(second)
	m.hold(second, "left")
	last := m.drawn[len(m.drawn)-60:]
	for i := 1; i < len(last); i++ {
		if moved := last[i-1].X - last[i].X; math.Abs(moved-160.0/144) > 0.4 {
			t.Fatalf("a steady walk moved by %.2f px in a frame, want %.2f", moved, 160.0/144)
		}
	}
}

func TestEachPressCountsOnceAndItsEffectPlaysOnce(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "probe", link: lag.Wifi, fps: 144})
	const taps = 20
	for range taps {
		m.do("tap", "crouch")
		m.player.Push(gameserver.Vec{Y: -50})
	}
	m.do("type", true)
	m.do("tap", "crouch")
	m.hold(second, "right")
	m.hold(1)
	m.do("type", false)
	m.play(second)
	if at := m.player.Position(); at.X != 0 || m.lastDrawn().X != 0 {
		t.Errorf("typing moved the player to %v", at)
	}
	if replays, _ := m.do("get", ".", "replays").(float64); replays < taps {
		t.Errorf("only %v steps were replayed", replays)
	}
	onServer, inGame, effects := m.ask("get", "presses"), m.do("get", ".", "presses"), m.do("get", ".", "effects")
	if onServer != int64(taps) || inGame != float64(taps) || effects != float64(taps) {
		t.Errorf("%d taps counted as %v on the server and %v in the game, with %v effects", taps, onServer, inGame, effects)
	}
}

func TestACorrectionIsSmoothedAndLeavesTheViewAlone(t *testing.T) {
	t.Parallel()
	m := newMatch(t, setup{level: "first_person", link: lag.Mobile})
	m.ask("set", map[string]any{"position": gameserver.Vec{X: 1}})
	const turns, pixels, sensitivity = 30, 20.0, 0.003
	for i := 1.0; i <= turns; i++ {
		m.do("turn", pixels)
		yaw, _ := m.do("get", ".", "rotation:y").(float64)
		pitch, _ := m.do("get", "Head", "rotation:x").(float64)
		if want := -i * pixels * sensitivity; math.Abs(yaw-want) > 1e-4 || math.Abs(pitch-want/4) > 1e-4 {
			t.Fatalf("after %v turns the view is at %v and %v, want %v and %v", i, yaw, pitch, want, want/4)
		}
	}
	for i := 1; i < len(m.drawn); i++ {
		if jump := m.drawn[i].DistanceTo(m.drawn[i-1]); jump > 0.25 {
			t.Fatalf("a correction of 1 m moved the body by %.2f m in a frame", jump)
		}
	}
	m.play(second)
	if len(m.corrections) != 1 || m.corrections[0].Cause != "position" || math.Abs(m.lastDrawn().X-1) > 0.01 {
		t.Errorf("the body is drawn at %v after %v", m.lastDrawn(), m.corrections)
	}
	if yaw := m.player.Rotation().Y; math.Abs(yaw+turns*pixels*sensitivity) > 0.001 {
		t.Errorf("the server has the player turned by %v", yaw)
	}
}

// BenchmarkReplay reports the median time of a replay of 30 steps, over many moments of random play.
func BenchmarkReplay(b *testing.B) {
	for _, level := range controllers {
		b.Run(level, func(b *testing.B) {
			m := newMatch(b, setup{level: level, link: lag.Fibre})
			m.do("roam")
			for range 41 {
				m.play(second)
				m.do("time_replays", 30)
			}
			m.play(second)
			var times []float64
			for _, timed := range testkit.Events[struct{ Usec float64 }](m.game, "timed") {
				times = append(times, timed.Usec)
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2], "µs-median")
			b.ReportMetric(times[len(times)*9/10], "µs-p90")
		})
	}
}
