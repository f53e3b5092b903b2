//go:build long

package steptest

import (
	"cmp"
	"flag"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

var picture = flag.String("picture", "", "where to keep the picture of the overlay")

func TestTheOverlaysPicture(t *testing.T) {
	path := cmp.Or(*picture, filepath.Join(t.TempDir(), "overlay.png"))
	game := testkit.Godot{Project: project(t, jolt), Script: "res://online.gd", Args: []string{serve(t), "platformer", "0.1", path}, Window: true}.Run(t)
	var played struct{ Corrections []correction }
	if game.Await("played", &played); len(played.Corrections) == 0 || testkit.ReadFile(t, path) == "" {
		t.Error("want a picture with a correction")
	}
}
