package engine

import (
	"fmt"
	"strings"
	"testing"
)

func TestARoomsGodot(t *testing.T) {
	t.Setenv("TICKHALL_GAMESERVER_KEY", "secret")
	t.Setenv("PGPASSWORD", "secret")
	t.Setenv("GAME_SEASON", "winter")
	f := newFixture(t)
	process := f.start("town")

	t.Run("gets no secret", func(t *testing.T) { checkCall(t, process, "variables", `["", "", "winter"]`) })
	t.Run("logs a print with its room, file and line", func(t *testing.T) {
		checkCall(t, process, "greet", "hello")
		f.awaitLog("INFO", `msg="hello from the town"`, "room=town-1", "file=res://town.gd line=4")
	})
	t.Run("logs an error once, and goes on", func(t *testing.T) {
		checkCall(t, process, "stumble", "<null>")
		f.awaitLog("ERROR", "foo", "room=town-1", "file=res://town.gd line=9")
	})
	t.Run("passes a breakpoint that nobody watches", func(t *testing.T) { checkCall(t, process, "pause", "went on") })
	t.Run("cannot flood the log", func(t *testing.T) {
		checkCall(t, process, "flood", "<null>")
		f.awaitLog("ERROR", "after the flood")
		if lines, errors := strings.Count(f.log.String(), "\n"), strings.Count(f.log.String(), "ERROR"); lines > 4000 || errors != 2 {
			t.Errorf("the log has %d lines, and %d errors", lines, errors)
		}
	})
	t.Run("names the line of an endless loop", func(t *testing.T) {
		fmt.Fprintln(process.Conn, "spin")
		f.awaitLog("spinning")
		if got := process.Where(); got != "res://town.gd:14 in spin" {
			t.Errorf("it is at %q", got)
		}
	})
}

func TestAProcessSaysWhyItEnded(t *testing.T) {
	f := newFixture(t)
	for method, why := range map[string]string{"crash": "on purpose", "leave": "get_tree().quit()"} {
		process := f.start("town")
		_, err := call(process, method)
		for err == nil {
			_, err = call(process, "greet")
		}
		checkError(t, process.Err(), why)
	}
}
