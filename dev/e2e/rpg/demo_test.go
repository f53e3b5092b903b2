package rpg_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

func demoLevels() string { return testkit.Root("godot-client", "demo", "levels") }

// enter starts the demo at its title, and waits until the player is in a level.
func enter(t *testing.T, url string, godot testkit.Godot, wayIn, name, level string) *lobby.Player {
	t.Helper()
	godot.Script = "res://tests/rules/adventurer.gd"
	player := lobby.Start(t, url, godot)
	player.Do("open", "res://demo/rpg/title.tscn")
	player.Do(wayIn, name, stack.Password)
	player.Do("until", "here.is_in('"+level+"')")
	return player
}

// toTheArch crosses the town, over the lost coin.
func toTheArch(player *lobby.Player) {
	player.Do("walk_to", 800, 408)
	player.Do("walk_to", 1080, 408)
}

func descend(player *lobby.Player) {
	player.Do("walk_to", 1080, 260)
	player.Do("until", "here.is_in('crypt')")
}

func onlyLevel(t *testing.T, name string) string {
	t.Helper()
	folder, file := t.TempDir(), name+".level.json"
	data, err := os.ReadFile(filepath.Join(demoLevels(), file))
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, file), data, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestLootFromAnotherGameServerIsThereTomorrow(t *testing.T) {
	t.Parallel()
	// Each game server has one of the levels, so the portal must cross over.
	s := stack.Split(t, stack.Options{Levels: onlyLevel(t, "town")})
	second := s.AddGameServer("--levels", onlyLevel(t, "crypt"))
	ada := enter(t, s.URL, testkit.Godot{}, "register", "Ada", "town")
	ada.Do("until", "here.node('Things/LostCoin').visible")
	toTheArch(ada)
	ada.Do("until", "me.props.gold == 1 and not here.node('Things/LostCoin').visible")
	descend(ada)
	ada.Expect("[me.props.gold, me.position.x]", "[1, 264.0]")
	ada.Do("walk_to", 500, 384)
	ada.Do("hunt", 2)
	// Out of the slimes' reach, the loot and the place stay as they are.
	ada.Do("walk_to", 560, 384)
	ada.Do("walk_to", 200, 384)
	ada.Try("request", "door.open", "Things/Gate").Want(t, "out_of_range", "")
	gold := ada.Do("look", "me.props.gold")
	ada.Begin("exit")
	ada.Wait()
	second.Stop()
	second.Start()

	ada = enter(t, s.URL, testkit.Godot{}, "login", "Ada", "crypt")
	ada.Expect("me.props.gold", gold)
	ada.Do("walk_to", 264, 300)
	ada.Do("walk_to", 264, 150)
	ada.Do("until", "here.is_in('town')")
	ada.Do("until", "here.node('Things/Potion').visible")
	ada.Expect("here.node('Things/LostCoin').visible", "false")
	for _, line := range ada.Lines() {
		if strings.Contains(line, "WARNING: Tickhall") || strings.Contains(line, "has no scene") {
			t.Error(line)
		}
	}
}

func TestChatLooksAndProjectilesReachAnotherPlayer(t *testing.T) {
	t.Parallel()
	url := stack.ServeProcess(t, stack.Options{Levels: demoLevels()}).URL
	ada, bob := enter(t, url, testkit.Godot{}, "register", "Ada", "town"), enter(t, url, testkit.Godot{}, "register", "Bob", "town")

	const markup = "[b]hi[/b] [img]res://x.png[/img] [color=red]"
	ada.Do("type", "/whisper Bob secret")
	ada.Do("until", "'/w name text' in here.chat()")
	ada.Do("look", "here.node('Hud/Chat/Entry').clear()")
	ada.Do("type", markup)
	ada.Do("type", "/w bob psst")
	bob.Do("until", "'psst' in here.chat()")
	bob.Expect("here.chat()", "Ada: "+markup+"\nAda to Bob: psst")

	// A client that falls far behind skips effects, so they are repeated until they were seen.
	bob.Do("look", "here.node_named('Ada').get_node('TickhallLook').connect('played', here.note_played)")
	testkit.Eventually(t, "both to see the server's fireball, and Bob a wave", func() bool {
		ada.Do("until", "state == 2 and here._fireballs() == 0")
		if drawn := ada.Do("throw", 600, 700); drawn != "1" {
			t.Fatalf("%s fireballs are drawn at the moment of the throw", drawn)
		}
		ada.Do("look", "here.node('Things/Hero/TickhallLook').play('wave', 3)")
		ada.Do("until", "render_time > "+ada.Do("look", "clock.now() + 1.5"))
		return ada.Do("look", "here.server_fireballs > 0") == "true" && bob.Do("look", "here.server_fireballs > 0 and here.played == ['wave', 3]") == "true"
	})
	ada.Expect("here.most_fireballs", "1")
	ada.Try("use", "meteor").Want(t, "unknown_ability", "TickhallRules")

	// The throw turned her to the left.
	bob.Do("until", "here.entity_named('Ada').props.get('look.Sprite:flip_h') == true")
	ada.Do("look", "here.node('Things/Hero/Sprite').set('flip_h', false)")
	bob.Do("until", "not here.node_named('Ada').get_node('Sprite').flip_h")

	for index, level := range []string{"town", "lobby", "dungeon", "cliffs", "rooftops", "courtyard"} {
		bob.Do("look", fmt.Sprintf("tree.root.get_node('Menu').go_to(%d)", index))
		bob.Do("until", "state == 2 and level == '"+level+"'")
	}
}
