// Package rpg_test plays the stock rules and the RPG demo with real Godot clients.
package rpg_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/rules"
	"github.com/tickhall/tickhall/internal/testkit"
)

var aimFor = flag.Duration("aim", 0, "how long to measure hit rates, which needs a quiet machine")

const (
	rewindLimit  = 0.6
	targetSpeed  = 200
	targetRadius = 16
)

// verdict is what the server made of a shot, at a time in seconds.
type verdict struct {
	At  float64
	Hit bool
}

type shot struct {
	verdict

	Drawn       string
	Delay, View float64
	Taken       bool
}

// shootingRange has one target, which turns sharply every 0.5 to 1.5 s.
func shootingRange(room *gameserver.Room) {
	var settings struct{ Rewind bool }
	abilities := rules.Standard(room).Abilities
	if err := room.Settings(&settings); err != nil {
		panic(err)
	}
	if err := abilities.Define(rules.Ability{Name: "snipe", Form: rules.Area, Damage: 1, MaxRange: 2000}); err != nil {
		panic(err)
	}
	if !settings.Rewind {
		abilities.RewindLimit = 0
	}
	target := room.Spawn("target", gameserver.Vec{})
	abilities.AddTarget(target, targetRadius)
	room.OnJoin(func(p *gameserver.Player) { dodge(target, rand.New(rand.NewPCG(uint64(p.Account()), 1))) }) //nolint:gosec // It is seeded on purpose.

	var verdicts []verdict
	abilities.Allow = func(*gameserver.Player, *rules.Ability) error {
		verdicts = append(verdicts, verdict{At: float64(room.Now().UnixMicro()) / 1e6})
		return nil
	}
	abilities.OnHit(func(rules.Hit) { verdicts[len(verdicts)-1].Hit = true })
	gameserver.Handle(room, "verdicts", func(*gameserver.Player, any) ([]verdict, error) { return verdicts, nil })
}

func dodge(target *gameserver.Entity, random *rand.Rand) {
	// It stays clear of the level's rock, which is east of the shooter.
	for home := (gameserver.Vec{X: -100}); ; {
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		velocity, seconds := gameserver.Vec{X: cos, Y: sin}.Scale(targetSpeed), 0.5+random.Float64()
		if target.Position().Add(velocity.Scale(seconds)).DistanceTo(home) < 350 {
			target.SetVelocity(velocity)
			target.Room().After(time.Duration(seconds*float64(time.Second)), func() { dodge(target, random) })
			return
		}
	}
}

type squad struct {
	Name   string `json:"name"`
	URL    string `json:"url"`
	Rewind bool   `json:"rewind"`

	least float64
}

// Load only makes shots late, so the short form judges those that were not.
func TestAClientThatAimsAtWhatItDrawsHits(t *testing.T) {
	t.Parallel()
	least, clients, links := map[string]float64{"wifi": 99, "mobile": 60}, 1, []string{"wifi"}
	if *aimFor > 0 {
		clients, links = 4, []string{"wifi", "mobile"}
	}
	var squads []squad
	for _, link := range links {
		url := stack.Serve(t, stack.Options{Game: shootingRange, Link: link, Levels: testkit.Root("dev", "e2e", "lobby", "testdata")}).URL
		squads = append(squads, squad{link + ", rewinding on", url, true, least[link]}, squad{link + ", rewinding off", url, false, 0})
	}
	shots := shoot(t, squads, clients)
	for _, s := range squads {
		all := shots[s.Name]
		plain := those(all, func(s shot) bool { return s.inside() && s.Drawn == "interpolated" })
		if missed := len(those(plain, shot.missed)); len(plain) < 20 || s.Rewind != (missed == 0) {
			t.Errorf("%s: %d of %d timely shots at an interpolated target missed", s.Name, missed, len(plain))
		}
		if hits := report(t, s.Name, all); *aimFor > 0 && hits < s.least {
			t.Errorf("%s: %.1f%% of all shots hit, want %.0f%%", s.Name, hits, s.least)
		}
	}
}

func shoot(t *testing.T, squads []squad, clients int) map[string][]shot {
	t.Helper()
	plan, err := json.Marshal(map[string]any{"squads": squads, "clients": clients, "seconds": aimFor.Seconds(), "plain": 20})
	if err != nil {
		t.Fatal(err)
	}
	godot := testkit.Godot{Script: "res://tests/rules/marksman.gd", Args: []string{string(plan)}}.Start(t)
	godot.WaitUpTo(*aimFor + 3*testkit.Patience)
	shots := map[string][]shot{}
	for _, run := range testkit.Events[struct {
		Squad    string
		Shots    []shot
		Verdicts []verdict
	}](godot, "shots") {
		for _, s := range run.Shots {
			if s.Taken {
				s.verdict, run.Verdicts = run.Verdicts[0], run.Verdicts[1:]
			}
			shots[run.Squad] = append(shots[run.Squad], s)
		}
	}
	return shots
}

func (s shot) inside() bool { return s.Taken && s.At-s.View <= rewindLimit }
func (s shot) missed() bool { return !s.Hit }

func those(shots []shot, keep func(shot) bool) []shot {
	return slices.DeleteFunc(slices.Clone(shots), func(s shot) bool { return !keep(s) })
}

// report logs a row of the hit rates in docs/reference/performance.md, and returns the percentage of hits.
func report(t *testing.T, name string, all []shot) float64 {
	t.Helper()
	delay, misses := 0.0, map[string]int{}
	for _, s := range all {
		delay += 1000 * s.Delay / float64(len(all))
		if s.missed() {
			misses[fmt.Sprintf("%s/taken=%t/inside=%t", s.Drawn, s.Taken, s.inside())]++
		}
	}
	percent := func(keep func(shot) bool) float64 { return 100 * float64(len(those(all, keep))) / float64(len(all)) }
	hits := 100 - percent(shot.missed)
	t.Logf("%s: %d shots, %.1f%% hit, mean render delay %.0f ms, %.1f%% inside %.1f s, misses %v",
		name, len(all), hits, delay, percent(shot.inside), rewindLimit, misses)
	return hits
}
