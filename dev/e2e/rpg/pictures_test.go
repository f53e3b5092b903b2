//go:build long

package rpg_test

import (
	"cmp"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var pictures = flag.String("pictures", "", "a folder in which to keep the screenshots")

func TestTheRPGRunsInAWindow(t *testing.T) {
	t.Parallel()
	url, folder := stack.ServeProcess(t, stack.Options{Levels: demoLevels()}).URL, cmp.Or(*pictures, t.TempDir())
	ada, brisa := enter(t, url, testkit.Godot{Window: true}, "register", "Ada", "town"), enter(t, url, testkit.Godot{}, "register", "Brisa", "town")
	photograph := func(name string) {
		ada.Do("photograph", filepath.Join(folder, name))
		if _, err := os.Stat(filepath.Join(folder, name)); err != nil {
			t.Error(err)
		}
	}
	// The first frame compiles shaders, which can take so long that the link is restored afterwards.
	photograph("rpg-town.png")
	ada.Do("until", "here.is_in('town')")
	brisa.Do("type", "Coming down to the crypt?")
	ada.Do("until", "'crypt' in here.chat()")
	photograph("rpg-town.png")
	for _, player := range []*lobby.Player{brisa, ada} {
		toTheArch(player)
		descend(player)
	}
	brisa.Do("type", "Slimes first, then the key.")
	ada.Do("type", "Right behind you!")
	brisa.Do("walk_to", 400, 410)
	ada.Do("walk_to", 470, 375)
	ada.Do("throw", 700, 300)
	photograph("rpg.png")
}
