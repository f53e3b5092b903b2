package directory_test

import (
	"fmt"
	"testing"

	"github.com/tickhall/tickhall/authserver/internal/directory"
)

func TestTheDirectoryKnowsWhichLevelsAre2D(t *testing.T) {
	onEachDatabase(t, directory.Config{}, func(f *fixture) {
		a := f.server("a", "town", "tower", "unknown")
		a.Levels[0].Dimensions, a.Levels[1].Dimensions, a.Levels[2].Dimensions = 2, 3, 0
		a.runs()
		flat, err := f.places.FlatLevels(f.Context())
		f.ok(err)
		equal(f, "the 2D levels", fmt.Sprint(flat), "[town]")
	})
}
