// Package games plays each whole game that "tickhall new" offers, from start to end, with scripted
// real Godot clients on the link wifi.
//
//	games.Each(t, testkit.Binary(t), func(t *testing.T, project *games.Project) {
//		project.Serve(t)
//		project.Play(t)
//	})
//
// A game's play is the same wherever its server runs, so it may use nothing but its players.
package games

import (
	"maps"
	"slices"
	"testing"
)

// plays holds the play of each game, by its template. Its players run testdata/TEMPLATE/play.gd.
var plays = map[string]func(*testing.T, *Project){
	"arena": playArena,
	"rpg":   playRPG,
}

// IsGame reports whether a template is a whole game, which this package plays.
func IsGame(template string) bool { return plays[template] != nil }

// Each makes each game with program, and hands it to a subtest. They run in turn, since each has several Godots.
func Each(t *testing.T, program string, test func(*testing.T, *Project)) {
	t.Helper()
	for _, template := range slices.Sorted(maps.Keys(plays)) {
		t.Run(template, func(t *testing.T) { test(t, newProject(t, program, template)) })
	}
}

// Play plays the game from start to end. Call Serve or Reach first.
func (p *Project) Play(t *testing.T) {
	t.Helper()
	plays[p.template](t, p)
}
