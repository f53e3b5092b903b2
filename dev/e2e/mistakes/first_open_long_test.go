//go:build long

package mistakes_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEveryTemplateOpensRunsAndClosesInSilence(t *testing.T) {
	for _, template := range stack.Templates(t) {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			if games.IsGame(template) {
				openAndLogIn(t, newGame(t, template))
			} else {
				openAndPlay(t, newGame(t, template))
			}
		})
	}
}

// openAndLogIn is for a whole game, which has menus before its levels. The package games plays the rest.
func openAndLogIn(t *testing.T, game project) {
	t.Helper()
	shipped := levelsOf(t, game)
	wantNothing(t, game.edit(t, "save_every_scene"))
	if diff := cmp.Diff(shipped, levelsOf(t, game)); diff != "" {
		t.Errorf("saving exported other levels than the template has (-shipped +exported):\n%s", diff)
	}
	url := stack.ServeProcess(t, stack.Options{Levels: game.path("levels")}).URL
	wantNothing(t, game.play(t, "becoming_a_guest", url, ""))
}

func levelsOf(t *testing.T, game project) map[string]string {
	t.Helper()
	levels := map[string]string{}
	for _, file := range filesIn(t, project(game.path("levels")), ".json") {
		levels[file] = testkit.ReadFile(t, game.path("levels", file))
	}
	return levels
}

func TestAnEmptyProjectWithTheAddOnOpensRunsAndClosesInSilence(t *testing.T) {
	t.Parallel()
	game := emptyProject(t)
	tickhall(t, 0, "addon", "install", string(game))
	wantNothing(t, game.edit(t, "look"))
	wantNothing(t, withNewcomer(t, string(game)).play(t, "reading_results", stack.ServeProcess(t, stack.Options{}).URL, "lobby"))
	wantNothing(t, game.edit(t, "untick"))
}
