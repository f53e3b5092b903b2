package friends_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// TestGodotPlayersBefriendAndTravelWithAGamepad opens a window and leaves pictures in $SCREENSHOTS, if that is set.
func TestGodotPlayersBefriendAndTravelWithAGamepad(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	pictures := os.Getenv("SCREENSHOTS")
	game := testkit.Godot{
		Script: "res://tests/friends/players.gd", Args: []string{s.URL, pictures}, Window: pictures != "",
		Flags: []string{"--resolution", "800x640", "--max-fps", "60"},
	}.Start(t)
	game.Await("unused", nil)
	if strings.Contains(s.Log(), `"operation":"listen"`) {
		t.Error("a game that uses no pushes listens for them")
	}
	game.Send("")
	game.Await("stop", nil)
	s.Gateway.Stop()
	game.Send("")
	game.Await("start", nil)
	s.Gateway.Start()
	equal(t, "the game's exit status", game.Wait(), 0)
}
