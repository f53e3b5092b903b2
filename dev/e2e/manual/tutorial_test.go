package manual_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestTheTutorial(t *testing.T) {
	t.Parallel()
	r := newReader(t, "docs/guide/tutorial.md")
	r.typeCommands("Make a game")
	// A reader cannot press F5 before Godot has imported the project.
	r.server.AwaitLine("imported the project")
	first, second := r.play("res://main.tscn")
	// F8 kills the game, so the server still holds its players, in a room of the old level.
	first.Kill()
	second.Kill()

	loads := func() int { return strings.Count(strings.Join(r.server.Lines(), "\n"), "level loaded") }
	before := loads()
	r.inEditor("res://world.tscn", r.edits("Change the level", "Something shared", "Something saved", "A button to buy with", "Add some lag"))
	testkit.Eventually(t, "the server to pick up the level", func() bool { return loads() > before })

	first, second = r.play("res://main.tscn")

	// The pillar's left side is at 512, and a player is 32 wide.
	first.Do("hold", "ui_right")
	first.Do("until", "me.velocity.x == 0 and me.position.x > 490")
	first.Do("release", "ui_right")
	second.Do("until", "roundi(here.other().position.x) == 496")

	const coin, board = "here.node('TickhallPickup2D')", "here.node('Label').text"
	second.Do("until", coin+".visible")
	second.Do("watch", "TickhallPickup2D")
	first.Do("hold", "ui_up")
	first.Do("until", "roundi(me.velocity.y) == -400")
	first.Do("release", "ui_up")
	first.Do("walk_to", 490, 160)
	first.Do("walk_to", 560, 160)
	first.Do("walk_to", 450, 160)
	second.Do("until", "'"+first.Do("look", "me.name")+": 1' in "+board)
	second.Await("hidden", nil)
	second.Do("until", coin+".visible")
	score := first.Do("look", "me.name + ': ' + str(me.props.gold)")
	r.quit(first, second)

	r.typeCommands("Something saved")
	r.typeCommands("Add some lag")
	first, second = r.play("res://main.tscn")
	second.Do("until", "'"+score+"' in "+board)
	second.Expect("[here.other().position.distance_to(Vector2(450, 160)) < 40, me.props.get('gold', 0)]", "[true, 0]")
	second.Expect("[clock.latency > 0.06, here.node('TickhallOverlay').is_inside_tree()]", "[true, true]")

	// The shop is saved under the players, who are then in a room that has it.
	testkit.WriteFile(t, r.page.Code(t, "A shop", "gdscript"), r.folder, "rules", "world.gd")
	const button = "here.node('Button')"
	for _, player := range []*lobby.Player{first, second} {
		player.Next("reconnecting").Want(t, "level_changed", "was changed")
		player.Do("until", "here.is_playing()")
	}
	second.Do("look", button+".call('_pressed')")
	second.Do("until", button+".text == 'Boots cost 1 gold.'")
	first.Do("look", button+".call('_pressed')")
	first.Do("until", button+".text == 'Run!'")
	first.Do("hold", "ui_down")
	first.Do("until", "roundi(me.velocity.y) == 600")
	r.quit(first, second)
}
