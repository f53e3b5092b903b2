// Package characters_test plays with an account's characters in real Godot.
package characters_test

import (
	"flag"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "the folder for screenshots of the choice of a character")

func countVisits(room *gameserver.Room) {
	room.OnJoin(func(p *gameserver.Player) { *gameserver.Saved(p, "visits", 0)++ })
	gameserver.Handle(room, "who", func(p *gameserver.Player, _ any) ([]any, error) {
		return []any{p.Name(), p.Account(), p.Character(), *gameserver.Saved(p, "visits", 0)}, nil
	})
}

func TestCharactersFromCodeOnTwoDevicesAndWithAGamepad(t *testing.T) {
	s := stack.Serve(t, stack.Options{Game: countVisits, AuthFlags: []string{"--max-characters", "4"}})
	theme := testkit.Root("cli", "internal", "scaffold", "templates", "starter", "theme.tres")
	testkit.Godot{
		Script: "res://tests/characters/player.gd", Args: []string{s.URL, theme, *pictures}, Window: *pictures != "",
	}.Start(t).Await("done", nil)
}
