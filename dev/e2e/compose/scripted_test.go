//go:build compose

package compose_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestComposeRunsRoomScripts(t *testing.T) {
	game := filepath.Join(t.TempDir(), "game")
	p := newProject(t, filepath.Join(game, "levels"))
	p.run(t, testkit.Binary(t), "new", game)
	p.addGame(t, game)
	gateway := client.Gateway{URL: p.up(t, "--build")[0]}

	_, err := gateway.Guest(t.Context())
	testkit.Must(t, err)
	player, err := gateway.Join(t.Context(), service.JoinRequest{Level: "world"}, client.Options{})
	testkit.Must(t, err)
	defer player.Close()
	var rolled int
	if err := player.Request(t.Context(), "roll", 6, &rolled); err != nil || rolled < 1 || rolled > 6 {
		t.Errorf("the die shows %d (error: %v)", rolled, err)
	}
	p.compose(t, "stop", "gameserver")
	if log := p.compose(t, "logs", "gameserver"); !strings.Contains(log, "has joined 1 times") || strings.Contains(log, "ERROR") {
		t.Errorf("the game server logged:\n%s", log)
	}
}

func TestComposeRunsEachWholeGameOnTwoGameServers(t *testing.T) {
	games.Each(t, testkit.Binary(t), func(t *testing.T, game *games.Project) {
		p := newProject(t, filepath.Join(game.Dir, "levels"))
		p.addGame(t, game.Dir)
		p.addFile(testkit.Root("dev", "e2e", "compose", "testdata", "patient.compose.yml"))
		game.Reach(t, p.up(t, "--build", "--scale", "gameserver=2")[0])
		game.Play(t)
		servers := slices.DeleteFunc(p.running(t), func(c container) bool { return c.service() != "gameserver" })
		if len(servers) != 2 {
			t.Fatalf("%d game servers run, want 2", len(servers))
		}
		games.CheckLog(t, p.compose(t, "logs", "--no-color", "gameserver"))
	})
}

// addGame packs a game's room scripts, and puts Godot into the image.
func (p *project) addGame(t *testing.T, game string) {
	t.Helper()
	testkit.ImportProject(t, game)
	p.run(t, "env", "XDG_CONFIG_HOME="+t.TempDir(), testkit.Binary(t), "pack", "--project", game, "--godot", testkit.GodotPath(t))
	if standIn := os.Getenv("TICKHALL_GODOT_IMAGE"); standIn != "" {
		p.env = append(p.env, "TICKHALL_RUNTIME_IMAGE="+standIn)
	}
	placeGodot(t, p, testkit.Root("godot"))
}

// placeGodot puts Godot's binary at path until the test ends, unless one is there.
func placeGodot(t *testing.T, p *project, path string) {
	t.Helper()
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		return
	}
	t.Cleanup(func() { _ = os.Remove(path) })
	if standIn := os.Getenv("TICKHALL_GODOT_IMAGE"); standIn != "" {
		p.run(t, "sh", "-ec", `docker run --rm --network none "$0" cat /usr/bin/godot >"$1"; chmod +x "$1"`, standIn, path)
	} else {
		p.run(t, "cp", testkit.GodotPath(t), path)
	}
}
