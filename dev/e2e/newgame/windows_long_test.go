//go:build long

package newgame_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// underWine builds the Windows binary, and returns a function that starts it in a Wine prefix of its own.
func underWine(t *testing.T) func(dir string, args ...string) *testkit.Process {
	t.Helper()
	wine, program := strings.TrimSpace(run(t, "", testkit.Root("scripts", "find-wine"))), filepath.Join(t.TempDir(), "tickhall.exe")
	run(t, testkit.Root(), "env", "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0", "go", "build", "-ldflags=-s -w", "-o", program, "./cmd/tickhall")
	env := append(os.Environ(), "WINEPREFIX="+t.TempDir(), "LANG=C.UTF-8")
	// Wine's own processes outlive the program. This ends those of the one prefix.
	t.Cleanup(func() {
		for _, flag := range []string{"--kill", "--wait"} {
			stop := exec.Command(wine+"server", flag)
			stop.Env = env
			_ = stop.Run() // It fails if they have ended already.
		}
	})
	// With no pipe for its output, since the services that it starts would hold that open.
	boot := exec.CommandContext(t.Context(), "sh", "-c", `"$0"server --persistent && "$0" wineboot --init`, wine)
	boot.Env = env
	testkit.Must(t, boot.Run())
	return func(dir string, args ...string) *testkit.Process {
		command := exec.Command(wine, append([]string{program}, args...)...)
		command.Dir, command.Env = dir, env
		return testkit.Start(t, command)
	}
}

func TestWindowsBinaryMakesAndServesAGame(t *testing.T) {
	tickhall, parent := underWine(t), t.TempDir()
	project := filepath.Join(parent, "Zoë's game")
	if code := tickhall(parent, "new", filepath.Base(project)).Wait(); code != 0 {
		t.Fatalf("new exited with %d", code)
	}
	addPlayScript(t, project)
	server := tickhall(project, "serve", "--listen", "127.0.0.1:0", "--supervised", "--drain-timeout", "1s")
	address := regexp.MustCompile(`ws://[\d.:]+`).FindString(server.AwaitLine("listening"))
	player := testkit.Godot{Project: project, Script: "res://play.gd", Args: []string{address}}
	meet(t, player, player)

	server.Send("")
	if code := server.Wait(); code != 0 {
		t.Errorf("serve exited with %d", code)
	}
	if logged := strings.Join(server.Lines(), "\n"); strings.Contains(logged, "ERROR") {
		t.Errorf("the server logged an error:\n%s", logged)
	}
	// What Windows stored, Linux reads.
	if listed := run(t, project, testkit.Binary(t), "accounts", "list", "--guests", "--json"); strings.Count(listed, `"id"`) != 2 {
		t.Errorf("the two guests were not stored:\n%s", listed)
	}
}
