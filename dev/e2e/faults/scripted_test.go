package faults_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/client"
	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/testkit"
)

// scriptedGame returns a project whose level "lobby" plays the mine in GDScript.
func scriptedGame(t *testing.T) string {
	t.Helper()
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata/scripted")))
	testkit.Must(t, os.CopyFS(project, godotclient.Files))
	testkit.ImportProject(t, project)
	return project
}

func godotOf(t *testing.T, player *client.Player) (pid int) {
	t.Helper()
	testkit.Must(t, player.Request(t.Context(), "pid", nil, &pid))
	return pid
}

func godotFails(t *testing.T) outcome {
	game := scriptedGame(t)
	w := newWorld(t, stack.Split, stack.Options{Levels: filepath.Join(game, "levels")})
	c := w.play(w.guests(), w.URL)
	c.insistent.Store(true)
	bystander, err := (&client.Gateway{URL: w.URL, Token: w.Guest().AccessToken}).Join(t.Context(),
		service.JoinRequest{Level: "lobby", RoomOptions: service.RoomOptions{Private: true}}, client.Options{})
	testkit.Must(t, err)
	defer bystander.Close()
	bystanders := godotOf(t, bystander)

	loop := 1 + slices.IndexFunc(strings.Split(testkit.ReadFile(t, "testdata/scripted/mine.gd"), "\n"), func(line string) bool {
		return strings.Contains(line, "while")
	})
	for i, mishap := range []struct{ request, logged string }{
		{"spin", fmt.Sprintf("res://mine.gd:%d in _request_spin", loop)}, {"crash", "on purpose"}, {"", "something killed Godot"},
	} {
		culprit := w.enter(w.Guest())
		pid := godotOf(t, culprit)
		if mishap.request == "" {
			testkit.Must(t, syscall.Kill(pid, syscall.SIGKILL))
		} else {
			testkit.Must(t, culprit.Send(mishap.request, nil))
		}
		if err := culprit.Wait(t.Context()); !fault.RoomCrashed.Is(err) {
			t.Errorf("after %q the player got %v", mishap.request, err)
		}
		w.awaitLog(w.Game, mishap.logged)
		testkit.Eventually(t, "that Godot to be gone", func() bool { return !slices.Contains(stack.GodotsOn(game), pid) })
		c.await("join another room", func(r record) bool { return r.stays == i+2 })
		c.awaitBanking()
	}
	if now := godotOf(t, bystander); now != bystanders {
		t.Errorf("another room's Godot was %d, and is %d", bystanders, now)
	}
	testkit.Must(t, bystander.Leave(t.Context()))
	return c.finish()
}

func killServerOfGodot(t *testing.T) outcome {
	game := scriptedGame(t)
	w := newWorld(t, stack.ServeProcess, stack.Options{Levels: filepath.Join(game, "levels")})
	c := w.play(w.guests(), w.URL)
	c.digUnbanked()
	testkit.Eventually(t, "a room's Godot and a spare", func() bool { return len(stack.GodotsOn(game)) >= 2 })
	w.Game.Kill()
	testkit.Eventually(t, "no Godot to be left", func() bool { return len(stack.GodotsOn(game)) == 0 })
	w.Game.Start()
	c.await("come back", func(r record) bool { return r.stays == 2 })
	return c.finish()
}
