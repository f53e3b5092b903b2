//go:build compose

package compose_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func checkArena(t *testing.T, p *project) {
	t.Helper()
	example := testkit.Root("examples", "rpc_arena")
	p.addFile(filepath.Join(example, "compose.yml"))
	buildArena(t, p, filepath.Join(example, "godot"))
	url := p.up(t, "--remove-orphans")[0]
	testkit.Eventually(t, "the host to open a room", func() bool {
		return strings.Contains(p.compose(t, "logs", "arena-host"), "A room is open.")
	})

	game := t.TempDir()
	p.run(t, "sh", "-ec", `cp "$1"/*.gd "$1"/*.tscn "$1"/project.godot "$2" "$0"; cp -r "$3" "$0"`, game,
		example, testkit.Root("dev", "e2e", "relay", "testdata", "player.gd"), testkit.Root("godot-client", "addons"))
	sameGuest := testkit.Godot{
		Project: game, Script: "res://player.gd", Flags: []string{"--max-fps", "30"},
		Args: []string{url, "JoinDedicated", "-"}, UserDir: t.TempDir(),
	}
	first := sameGuest.Start(t)
	first.Await("scored", nil)
	first.Kill()
	var spawned struct{ Coins int }
	if sameGuest.Start(t).Await("spawned", &spawned); spawned.Coins == 0 {
		t.Error("the dedicated host forgot the player's coin")
	}
	if log := p.compose(t, "logs", "arena-host"); strings.Contains(log, "ERROR") {
		t.Errorf("the host logged errors:\n%s", log)
	}
}

// buildArena puts Godot where the example's README says, unless one is there, and builds the host's image.
func buildArena(t *testing.T, p *project, godot string) {
	t.Helper()
	standIn, flags := os.Getenv("TICKHALL_GODOT_IMAGE"), []string{"build"}
	if standIn != "" {
		flags = append(flags, "--build-arg", "RUNTIME_IMAGE="+standIn)
	}
	placeGodot(t, p, godot)
	p.compose(t, append(flags, "arena-host")...)
}
