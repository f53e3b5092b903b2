package relay_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

var picture = flag.String("picture", "", "save a picture of the example to this PNG file")

// exampleProject sets the example up as its README says, with a script that plays it.
func exampleProject(t *testing.T) string {
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(project, os.DirFS(testkit.Root("examples", "rpc_arena"))))
	testkit.Must(t, os.RemoveAll(filepath.Join(project, "addons")))
	testkit.Must(t, os.CopyFS(filepath.Join(project, "addons"), os.DirFS(testkit.Root("godot-client", "addons"))))
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata")))
	return project
}

func TestTheExampleRunsWithEitherHost(t *testing.T) {
	t.Parallel()
	s, project := stack.Serve(t, stack.Options{}), exampleProject(t)
	var seen struct {
		Code           string
		Coins, Runners int
	}
	play := func(run testkit.Godot, button, code string) *testkit.Process {
		run.Project, run.Script, run.Flags = project, "res://player.gd", []string{"--max-fps", "30"}
		run.Args = append([]string{s.URL, button, code}, run.Args...)
		player := run.Start(t)
		player.Await("spawned", &seen)
		player.Await("scored", &seen)
		return player
	}

	host := play(testkit.Godot{}, "Host", "-")
	var friend testkit.Godot
	if *picture != "" {
		friend = testkit.Godot{Window: true, Args: []string{*picture}}
	}
	play(friend, "JoinFriend", seen.Code).Kill()
	host.Kill()
	if seen.Runners != 2 {
		t.Errorf("the friend sees %d runners, want 2", seen.Runners)
	}

	dedicated := testkit.Godot{
		Project: project, Flags: []string{"res://dedicated.tscn"},
		Env: []string{"TICKHALL_URL=" + s.URL, "TICKHALL_HOST_KEY=" + s.HostKey},
	}.Start(t)
	dedicated.AwaitLine("A room is open.")
	sameGuest := testkit.Godot{UserDir: t.TempDir()}
	play(sameGuest, "JoinDedicated", "-").Kill()
	play(sameGuest, "JoinDedicated", "-")
	if seen.Coins == 0 {
		t.Error("the dedicated host forgot the player's coin")
	}
}
