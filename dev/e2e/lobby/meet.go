package lobby

import (
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// Meet runs the demo in two processes, where Ada and Bob each see the other walk and leave.
// The way in is "register", or "login" on a stack where they have met before.
func Meet(tb testing.TB, url, wayIn string) {
	tb.Helper()
	names := []string{"Ada", "Bob"}
	players := []*Player{Start(tb, url, testkit.Godot{}), Start(tb, url, testkit.Godot{})}
	for i, player := range players {
		player.Do("open", "res://demo/main.tscn")
		player.Do(wayIn, names[i], "correct horse battery")
	}
	for _, player := range players {
		player.Do("until", "entities.size() == 2")
	}
	for i, walker := range players {
		watcher, name := players[1-i], names[i]
		walker.Do("look", "here.node_named(me.name).set('position', Vector2(-100, 0))")
		watcher.Do("until", "here.is_near('"+name+"', Vector2(-100, 0))")
		walker.Do("hold", "ui_right")
		watcher.Do("until", "here.node_named('"+name+"').position.x > 0")
		walker.Do("release", "ui_right")
	}
	for i, leaver := range players {
		watcher, name := players[1-i], names[i]
		leaver.Do("leave")
		leaver.Next("left").Want(tb, "left", "")
		watcher.Do("until", "here.node_named('"+name+"') == null")
		if added, removed := watcher.Count("entity_added", name), watcher.Count("entity_removed", name); added == 0 || added != removed {
			tb.Errorf("%s was added %d times and removed %d times", name, added, removed)
		}
		leaver.Do("join", "lobby")
		for _, player := range players {
			player.Do("until", "entities.size() == 2")
		}
	}
	for _, player := range players {
		player.Begin("exit")
		if status := player.Wait(); status != 0 {
			tb.Errorf("Godot exited with %d", status)
		}
	}
}
