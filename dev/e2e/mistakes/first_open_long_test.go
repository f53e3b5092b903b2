//go:build long

package mistakes_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
)

func TestEveryTemplateOpensRunsAndClosesInSilence(t *testing.T) {
	for _, template := range stack.Templates(t) {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			openAndPlay(t, newGame(t, template))
		})
	}
}

func TestAnEmptyProjectWithTheAddOnOpensRunsAndClosesInSilence(t *testing.T) {
	t.Parallel()
	game := emptyProject(t)
	tickhall(t, 0, "addon", "install", string(game))
	wantNothing(t, game.edit(t, "look"))
	wantNothing(t, withNewcomer(t, string(game)).play(t, "reading_results", stack.ServeProcess(t, stack.Options{}).URL, "lobby"))
	wantNothing(t, game.edit(t, "untick"))
}
