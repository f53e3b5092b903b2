package compat_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The golden bytes keep the size of a movement report as it was, so what could grow is the look.
func TestBesideAnOldAddonAWalkerIsSeenAndCostsNoMoreBytes(t *testing.T) {
	eachSet(t, func(t *testing.T, set release.Set) {
		if !set.IsReleased() {
			return
		}
		url := stack.Serve(t, stack.Options{Game: game}).URL
		walk := func(project string) *testkit.Process {
			script := testkit.Root("dev", "compat", "godot", "walker", "walk.gd")
			return testkit.Godot{Project: project, Script: script, Args: []string{url}, Flags: []string{"--max-fps", "30"}}.Start(t)
		}
		old, today := walk(projectWithAddonOf(t, set)), walk("")
		var before, now map[string]any
		old.Await("walked", &before)
		today.Await("walked", &now)
		t.Logf("with %s: %v; today: %v", set.Version(), before, now)
		for _, count := range []string{"sent", "passed_on", "replies"} {
			was, _ := before[count].(float64)
			if is, _ := now[count].(float64); is > was || is == 0 {
				t.Errorf("%s is %v, and was %v", count, is, was)
			}
		}
		old.Await("saw", nil)
		today.Await("saw", nil)
	})
}
