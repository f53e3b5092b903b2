package scripted_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestIn2DAShooterHitsWhatTheyDrewAndPushesALightCrateButNotAHeavyOne(t *testing.T) {
	// The machine's stalls are no part of the link.
	const rewindLimit = 1500 * time.Millisecond
	w := serveRewinding(t, "wifi", rewindLimit)
	game, _ := project(t)
	var played struct {
		Judged        []shot
		Heavy, Walked float64
	}
	testkit.Godot{Project: game, Script: "res://hunter.gd", Args: []string{w.URL}, Flags: []string{"--max-fps", "60"}}.Start(t).Await("played", &played)

	var inTime, hits, unrewound int
	for _, s := range played.Judged {
		if !s.isInTime(rewindLimit) {
			continue
		}
		if inTime++; s.Hit == "Beak" {
			hits++
		}
		if s.Unrewound == "Beak" {
			unrewound++
		}
	}
	t.Logf("%d of %d shots hit, and %d would have with no rewinding", hits, inTime, unrewound)
	if hits == 0 || inTime-hits > 1 || unrewound > hits/2 {
		t.Errorf("shots are not judged by what the shooter saw: %+v", played.Judged)
	}
	// The player reaches either crate 76 px from the start.
	if played.Walked < 150 || math.Abs(played.Heavy+100) > 5 {
		t.Errorf("the player pushed the light crate as far as %.0f px, and the heavy one from -100 px to %.0f", played.Walked, played.Heavy)
	}
}
