package scripted_test

import (
	"flag"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var bossPicture = flag.String("boss-picture", "", "save what the late joiner sees of the boss to this PNG file")

// raid has a game that runs raider.gd call one of its methods.
func raid[T any](game *testkit.Process, method string) (result T) {
	game.Send(method)
	game.Await(method, &result)
	return result
}

type bossLook struct {
	Place, Title, Imp       string
	Facing                  float64
	Health, Enemies, Wounds int
}

type spoils struct {
	Gold   int
	Trophy string
}

func TestASinglePlayerBossFightsOnTheServer(t *testing.T) {
	t.Parallel()
	w := serve(t, stack.Options{Link: "wifi"})
	game, _ := project(t)
	raider := testkit.Godot{Project: game, Script: "res://raider.gd", Args: []string{w.URL}, Flags: []string{"--max-fps", "60"}}
	first := raider.Start(t)
	raider.Window, raider.Flags = *bossPicture != "", []string{"--max-fps", "10"}
	late := raider.Start(t)

	chase := raid[struct {
		Frames, Smooth int
		Lowest         float64
	}](first, "watch")
	// Without interpolation, two frames of three would stand still.
	if t.Logf("the chase: %+v", chase); chase.Frames == 0 || chase.Smooth*4 < chase.Frames*3 || chase.Lowest < 300 {
		t.Errorf("the boss did not walk smoothly around the pillar: %+v", chase)
	}
	seen := raid[bossLook](first, "describe")
	want := bossLook{Place: seen.Place, Title: "Rage 2", Imp: "(200.0, 500.0)", Facing: -1, Health: 40, Enemies: 2, Wounds: 2}
	if seenLate := raid[bossLook](late, "describe"); seen != want || seenLate != want {
		t.Errorf("the games see %+v and %+v, want %+v", seen, seenLate, want)
	}
	if *bossPicture != "" {
		late.Send("photograph " + *bossPicture)
		late.Await("photograph", nil)
	}

	if got := raid[spoils](first, "slay"); got.Gold != 500 {
		t.Errorf("past the portal the player has %+v", got)
	}
	raid[any](late, "mourn")
	w.Game.Restart()
	if got := raid[spoils](first, "come_back"); got != (spoils{500, "horn"}) {
		t.Errorf("after a restart the player has %+v", got)
	}
	if w.logged("ERROR") > 0 {
		t.Errorf("the server complained:\n%s", w.Log())
	}
}
