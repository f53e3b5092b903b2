//go:build long

package manual_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var animation = flag.String("animation", "", "the file in which to keep the README's GIF")

// Four players fight in the demo's crypt, and two of their windows are filmed side by side.
func TestTheAnimation(t *testing.T) {
	url := stack.ServeProcess(t, stack.Options{Levels: testkit.Root("godot-client", "demo", "levels")}).URL
	var cast []*lobby.Player
	for i, name := range []string{"Ada", "Brisa", "Cato", "Dov"} {
		player := lobby.Start(t, url, testkit.Godot{Script: testkit.Root("dev", "e2e", "manual", "testdata", "film.gd"), Window: i < 2})
		player.Do("open", "res://demo/rpg/title.tscn")
		player.Do("register", name, stack.Password)
		player.Do("until", "here.is_in('town')")
		player.Do("take_place")
		cast = append(cast, player)
	}
	start, frames := cast[0].Do("look", "clock.now() + 2"), t.TempDir()
	for _, player := range cast {
		player.Begin("act", start, frames)
	}
	for _, player := range cast[:2] {
		drawn, _ := strconv.ParseFloat(player.Next("done").Value, 64)
		if t.Logf("%.0f%% of the frames were drawn", 100*drawn); drawn < 0.8 {
			t.Error("the film would stutter; try again on an idle machine")
		}
	}

	gif := cmp.Or(*animation, filepath.Join(t.TempDir(), "demo.gif"))
	const filter = "[0]pad=iw+6:ih:color=0x5a6080[left];[left][1]hstack,split[a][b];" +
		"[a]palettegen=max_colors=96[palette];[b][palette]paletteuse=dither=none"
	for _, command := range [][]string{
		{"ffmpeg", "-y", "-framerate", "50/3", "-i", frames + "/Ada-%d.png", "-framerate", "50/3", "-i", frames + "/Brisa-%d.png", "-filter_complex", filter, gif},
		{"gifsicle", "--batch", "-O3", "--lossy=80", gif},
	} {
		if output, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command[0], err, output)
		}
	}
	info, err := os.Stat(gif)
	if err != nil {
		t.Fatal(err)
	}
	if info.Size() > 2<<20 {
		t.Errorf("%d bytes are too many for the top of a README", info.Size())
	}
}
