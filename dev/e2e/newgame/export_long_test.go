//go:build long

package newgame_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/games"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// A release template takes no --script, so the script that plays becomes the game's main loop.
const playAsMainLoop = `
[application]

run/main_loop_type.template="Play"
run/flush_stdout_on_print=true
`

func TestExportOfEachTemplatePlays(t *testing.T) {
	engine := strings.TrimSpace(run(t, "", testkit.Root("scripts", "find-template")))
	for _, template := range slices.DeleteFunc(stack.Templates(t), games.IsGame) {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			made := makeGame(t, testkit.Binary(t), "--template", template)
			testkit.WriteFile(t, testkit.ReadFile(t, made.project, "project.godot")+playAsMainLoop, made.project, "project.godot")
			testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "play_release.gd"), made.project, "play_release.gd")
			preset := testkit.ReadFile(t, "testdata", "export_presets.cfg") + fmt.Sprintf("custom_template/release=%q\n", engine)
			testkit.WriteFile(t, preset, made.project, "export_presets.cfg")
			exported := filepath.Join(t.TempDir(), "game.x86_64")
			export(t, made.project, "--export-release", "Linux", exported)

			_, address := made.startServer(t)
			// Debian's release template logs this whenever a container loses a child, in any game.
			player := testkit.Godot{Export: exported, Args: []string{address}, AllowErrors: []string{"_changed', callable: ''"}}
			watcher := meet(t, player, player)
			var build struct{ Release bool }
			if watcher.Await("build", &build); !build.Release {
				t.Error("the game is no release build")
			}
			watcher.Send("quit")
			if code := watcher.Wait(); code != 0 {
				t.Errorf("the game closed with %d", code)
			}
			if output := strings.Join(watcher.Lines(), "\n"); strings.Contains(output, "Tickhall:") {
				t.Errorf("the add-on warned:\n%s", output)
			}
		})
	}
}

func TestExportOfEachWholeGamePlays(t *testing.T) {
	games.Each(t, testkit.Binary(t), func(t *testing.T, project *games.Project) {
		project.Export(t)
		project.Serve(t)
		project.Play(t)
	})
}

func TestExportWarnsOfAMissingNetworkPermission(t *testing.T) {
	t.Parallel()
	const sandbox = "codesign/entitlements/app_sandbox/"
	project := newGame(t)
	for _, c := range []struct{ platform, options, want string }{
		{"Android", "", "Permissions > Internet"},
		{"Android", "permissions/internet=true", ""},
		{"macOS", sandbox + "enabled=true", "Network Client"},
		{"macOS", sandbox + "enabled=true\n" + sandbox + "network_client=true", ""},
	} {
		preset := strings.ReplaceAll(testkit.ReadFile(t, "testdata", "export_presets.cfg"), "Linux", c.platform)
		testkit.WriteFile(t, preset+c.options+"\n", project, "export_presets.cfg")
		said := export(t, project, "--export-pack", c.platform, filepath.Join(t.TempDir(), "game.pck"))
		if strings.Contains(said, "use the network") != (c.want != "") || !strings.Contains(said, c.want) {
			t.Errorf("%s with %q: want %q in:\n%s", c.platform, c.options, c.want, said)
		}
	}
}

func export(t *testing.T, project string, flags ...string) (said string) {
	t.Helper()
	editor := testkit.Godot{Project: project, Flags: flags, Env: []string{"XDG_CONFIG_HOME=" + t.TempDir()}}
	return strings.Join(editor.Run(t).Lines(), "\n")
}
