package mistakes_test

import (
	"os"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// openAndPlay opens a new game in the editor for the first time, plays it, and closes it during a join.
func openAndPlay(t *testing.T, game project) {
	t.Helper()
	wantNothing(t, game.edit(t, "save_every_scene"))
	var options stack.Options
	if _, err := os.Stat(game.path("levels")); err == nil {
		options.Levels = game.path("levels")
	}
	url := stack.ServeProcess(t, options).URL
	wantNothing(t, game.play(t, "pressing_guest", url, ""))
	wantNothing(t, game.play(t, "closing_while_joining", url, "world"))
}

func TestTheAddOnIsCopiedByHandTickedAndUnticked(t *testing.T) {
	t.Parallel()
	game := emptyProject(t)
	testkit.Must(t, os.CopyFS(game.path("addons", "tickhall"), os.DirFS(testkit.Root("godot-client", "addons", "tickhall"))))
	wantNothing(t, game.edit(t, "tick", "untick", "tick"))
	wantNothing(t, withNewcomer(t, string(game)).play(t, "reading_results", stack.ServeProcess(t, stack.Options{}).URL, "lobby"))
}
