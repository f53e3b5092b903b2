//go:build long

package manual_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// Each game is a floor, a wall and a character, whose script is the one that Godot's editor offers for it.
func TestASinglePlayerGameBecomesMultiplayerWithTwoNodesAndNoCode(t *testing.T) {
	t.Parallel()
	for game, reach := range map[string]struct{ wall, jump string }{
		"park_2d": {"position.x > 467", "position.y < 240"},
		"park_3d": {"position.x > 3.99", "position.y > 1.5"},
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			r := newReader(t, "docs/guide/existing-game.md")
			if err := os.CopyFS(r.folder, os.DirFS("testdata/"+game)); err != nil {
				t.Fatal(err)
			}
			r.typeCommands("Install the add-on")
			r.inEditor("res://park.tscn", slices.Concat([]edit{{"select", "Player"}, {"attach_template"}}, r.edits("Add two nodes")))
			if script := testkit.ReadFile(t, r.folder, "player.gd"); !strings.Contains(script, "JUMP_VELOCITY") {
				t.Fatalf("this is not Godot's Basic Movement:\n%s", script)
			}
			before, after := testkit.ReadFile(t, "testdata", game, "park.tscn"), testkit.ReadFile(t, r.folder, "park.tscn")
			if added := strings.Count(after, "[node ") - strings.Count(before, "[node "); added > 2 {
				t.Errorf("the guide adds %d nodes", added)
			}
			r.typeCommands("Play")

			walker, watcher := r.play("res://park.tscn")
			walker.Do("hold", "ui_right")
			watcher.Do("until", "here.other()."+reach.wall)
			walker.Do("release", "ui_right")
			walker.Do("keep_jumping")
			watcher.Do("until", "here.other()."+reach.jump)
			// The keys moved neither the other player nor their copy.
			walker.Expect("[here.other().position.x, movement.corrections]", "[0.0, 0]")
			watcher.Expect("[here.node('Player').position.x, here.camera_owner().name == 'Player']", "[0.0, true]")
			r.quit(walker, watcher)
		})
	}
}
