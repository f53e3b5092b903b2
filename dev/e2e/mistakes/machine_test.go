package mistakes_test

import (
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func TestThePortIsInUse(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	defer taken.Close()
	address := taken.Addr().String()
	wantOne(t, tickhall(t, 1, "serve", "--listen", address), address+" is in use", "choose another port with --listen")
	wantOne(t, tickhall(t, 1, "serve", "--listen", "127.0.0.1:0", "--admin-listen", address), "choose another port with --admin-listen")
}

func TestGodotIsNotFoundOrTooOld(t *testing.T) {
	t.Parallel()
	const fix = "install Godot 4.4 or later and set GODOT"
	game, engine := newGame(t, "top_down"), filepath.Join(t.TempDir(), "godot")
	export := []string{"levels", "export", "--godot", engine, "--project", string(game), "--out", "levels", "res://world.tscn"}
	wantOne(t, tickhall(t, 1, export...), "was not found", fix)
	// A script stands in for an old engine, which is only asked for its version.
	for _, version := range []string{"4.3.stable.official", "3.6.stable"} {
		testkit.WriteFile(t, "#!/bin/sh\necho "+version+"\n", engine)
		testkit.Must(t, os.Chmod(engine, 0o700))
		wantOne(t, tickhall(t, 1, export...), "Godot "+version+", which is too old", fix)
	}
}

// The plugin is told to want a far newer engine. Its other files are left out, as an old one cannot parse them.
func TestTheEditorIsTooOld(t *testing.T) {
	t.Parallel()
	game, addon := emptyProject(t), testkit.Root("godot-client", "addons", "tickhall")
	testkit.WriteFile(t, testkit.ReadFile(t, addon, "plugin.cfg"), game.path("addons", "tickhall", "plugin.cfg"))
	testkit.WriteFile(t, replace(t, testkit.ReadFile(t, addon, "plugin.gd"), "0x040400", "0x990000"), game.path("addons", "tickhall", "plugin.gd"))
	testkit.WriteFile(t, "config_version=5\n\n[editor_plugins]\n\nenabled=PackedStringArray(\"res://addons/tickhall/plugin.cfg\")\n", game.path("project.godot"))
	wantOne(t, godot(t, "--path", string(game), "--import"), "is too old for Tickhall", "Godot 4.4 or later")
}
