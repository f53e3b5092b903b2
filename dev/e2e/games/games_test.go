package games_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Each rules.gd plays what a whole play seldom meets, in a test room.
func TestRareTurnsOfEachGamesRules(t *testing.T) {
	games.Each(t, testkit.Binary(t), func(t *testing.T, project *games.Project) {
		var got struct{ Seen, Wanted any }
		testkit.Godot{Project: project.Dir, Script: "res://tests/rules.gd", Flags: []string{"--fixed-fps", "60"}}.Start(t).Await("played", &got)
		if diff := cmp.Diff(got.Wanted, got.Seen); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	})
}

// make test-compose, test-exports and test-dist run the same plays in other places.
func TestEachGamePlaysUnderServe(t *testing.T) {
	games.Each(t, testkit.Binary(t), func(t *testing.T, project *games.Project) {
		project.Serve(t)
		project.Play(t)
	})
}
