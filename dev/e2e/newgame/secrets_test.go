package newgame_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// addSecrets adds rules in each form that a game can have them. All that must stay secret has the word "hush".
func addSecrets(t *testing.T, project string) {
	t.Helper()
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata/secrets")))
}

func checkNoSecrets(t *testing.T, project, pack string) {
	t.Helper()
	// A compiled script is compressed, so its text would not show.
	leaks := regexp.MustCompile(`(HUSH |hush_|_hush|no_such_die|\b(ogre|loot|vault)\.gdc).{0,20}`).FindAllString(testkit.ReadFile(t, pack), -1)
	if leaks != nil {
		t.Errorf("the players' pack holds %q", leaks)
	}
	type vault struct {
		Classes     []bool
		Titles      []string
		Fingerprint string
	}
	var whole, stubbed vault
	testkit.Godot{Project: project, Script: "res://open_vault.gd"}.Run(t).Await("vault", &whole)
	testkit.Godot{Pack: pack, Script: "res://open_vault.gd"}.Run(t).Await("vault", &stubbed)
	if diff := cmp.Diff(vault{[]bool{true, true}, []string{"Ogre", "Chief"}, whole.Fingerprint}, stubbed); diff != "" {
		t.Errorf("the scene in the pack differs (-want +got):\n%s", diff)
	}
}

func TestAServerRunsTheRulesFromAPackThatMatchesItsLevels(t *testing.T) {
	t.Parallel()
	project := filepath.Join(t.TempDir(), "my game")
	run(t, "", testkit.Binary(t), "new", project)
	testkit.ImportProject(t, project)
	run(t, project, "env", "XDG_CONFIG_HOME="+t.TempDir(), testkit.Binary(t), "pack", "--godot", testkit.GodotPath(t))
	levels := filepath.Join(t.TempDir(), "levels")
	testkit.Must(t, os.Rename(filepath.Join(project, "levels"), levels))

	s := stack.ServeProcess(t, stack.Options{Levels: levels})
	player, err := (&client.Gateway{URL: s.URL, Token: s.Guest().AccessToken}).Join(t.Context(), service.JoinRequest{Level: "world"}, client.Options{})
	testkit.Must(t, err)
	defer player.Close()
	var rolled int
	if err := player.Request(t.Context(), "roll", 6, &rolled); err != nil || rolled < 1 || rolled > 6 {
		t.Errorf("the die shows %d (error: %v)", rolled, err)
	}
	testkit.Eventually(t, "the script's print", func() bool { return strings.Contains(s.Log(), `"file":"res://rules/world.gd","line":8`) })
	s.Game.Stop()

	refuses := func(parts ...string) {
		t.Helper()
		command := exec.Command(testkit.Binary(t), "serve", "--levels", levels, "--listen", "127.0.0.1:0", "--log-level", "warn")
		command.Dir = t.TempDir()
		server := testkit.Start(t, command)
		code, said := server.Wait(), server.Lines()
		for _, part := range parts {
			if code != 1 || len(said) != 1 || !strings.Contains(said[0], part) {
				t.Errorf("it exited with %d and said %q, want one line with %q", code, said, part)
			}
		}
	}
	stale := regexp.MustCompile(`"fingerprint": "\w+"`).ReplaceAllString(testkit.ReadFile(t, levels, "world.level.json"), `"fingerprint": "0123456789abcdef"`)
	testkit.WriteFile(t, stale, levels, "world.level.json")
	refuses(`does not match the level "world"`, "tickhall pack")
	testkit.Must(t, os.Remove(filepath.Join(levels, "game.pck")))
	refuses("there is no game", "--game", "tickhall pack")
}
