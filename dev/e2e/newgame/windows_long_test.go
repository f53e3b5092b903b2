//go:build long

package newgame_test

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func buildForWindows(t *testing.T, module, command string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(command)+".exe")
	run(t, module, "env", "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0", "go", "build", "-ldflags=-s -w", "-o", program, command)
	return program
}

// hostGodot runs the Linux build of Godot for each remotegodot that connects, and returns its address.
func hostGodot(t *testing.T) string {
	t.Helper()
	godot := testkit.GodotPath(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	var running sync.WaitGroup
	t.Cleanup(func() {
		_ = listener.Close()
		running.Wait()
	})
	running.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			running.Go(func() {
				if err := runGodotFor(t.Context(), conn, godot); err != nil {
					t.Logf("Godot ended: %v", err)
				}
			})
		}
	})
	return listener.Addr().String()
}

func runGodotFor(ctx context.Context, conn net.Conn, godot string) error {
	defer conn.Close()
	input := bufio.NewReader(conn)
	line, err := input.ReadBytes('\n')
	if err != nil {
		return err
	}
	var args []string
	if err := json.Unmarshal(line, &args); err != nil {
		return err
	}
	for i, arg := range args {
		// Wine's drive Z is the root.
		args[i] = strings.ReplaceAll(strings.TrimPrefix(arg, "Z:"), `\`, "/")
	}
	command := exec.CommandContext(ctx, godot, args...)
	command.Stdout, command.Stderr = conn, conn
	stdin, err := command.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(stdin, input) // It ends with either process.
		_ = stdin.Close()
	}()
	return command.Run()
}

// underWine builds the Windows binary, and returns a function that starts it in a Wine prefix of its own.
func underWine(t *testing.T) func(dir string, args ...string) *testkit.Process {
	t.Helper()
	wine, program := strings.TrimSpace(run(t, "", testkit.Root("scripts", "find-wine"))), buildForWindows(t, testkit.Root(), "./cmd/tickhall")
	env := append(os.Environ(), "WINEPREFIX="+t.TempDir(), "LANG=C.UTF-8",
		"GODOT=Z:"+buildForWindows(t, "", "./remotegodot"), "GAME_GODOT_HOST="+hostGodot(t))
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
