package gametest_test

import (
	"testing"

	"github.com/tickhall/tickhall/gameserver"
	"github.com/tickhall/tickhall/gameserver/gametest"
)

func TestEachCharacterOfAnAccountHasItsOwnSave(t *testing.T) {
	visits := func(p *gameserver.Player) *int { return gameserver.Saved(p, "visits", 0) }
	room := gametest.New(t, func(room *gameserver.Room) { room.OnJoin(func(p *gameserver.Player) { *visits(p)++ }) })
	room.Join("bo")
	room.AddCharacter("ada", "Merlin")
	for _, want := range []struct {
		name      string
		character int64
		visits    int
	}{{"ada", 2, 1}, {"ada", 2, 2}, {"Merlin", 3, 1}, {"ada", 2, 3}, {"Merlin", 3, 2}} {
		client := room.Join(want.name)
		if p := client.Player; p.Account() != 2 || p.Character() != want.character || p.Name() != want.name || *visits(p) != want.visits {
			t.Errorf("got %s, character %d of account %d, on visit %d, want %+v", p.Name(), p.Character(), p.Account(), *visits(p), want)
		}
		client.Leave()
	}
}
