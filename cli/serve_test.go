package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// inFolder returns a command that runs in dir.
func inFolder(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	return command
}

func serveIn(t *testing.T, dir string, flags ...string) *testkit.Process {
	t.Helper()
	server := testkit.Start(t, inFolder(t, dir, testkit.Binary(t), append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...))
	server.AwaitLine("listening")
	return server
}

func TestGitAndGodotPassOverANewDataFolder(t *testing.T) {
	project := t.TempDir()
	testkit.WriteFile(t, "config_version=5\n", project, "project.godot")
	serveIn(t, project)
	testkit.Must(t, inFolder(t, project, testkit.Binary(t), "migrate", "up", "--data", "other/data").Run())
	testkit.Must(t, inFolder(t, project, "git", "init").Run())
	if unknown, err := inFolder(t, project, "git", "ls-files", "--others", "--exclude-standard").Output(); err != nil || string(unknown) != "project.godot\n" {
		t.Errorf("git would add %q: %v", unknown, err)
	}
	if _, err := os.Stat(filepath.Join(project, "tickhall-data", ".gdignore")); err != nil {
		t.Error(err)
	}
}

func TestAFolderOfTheUsersOwnGetsNothingButTheData(t *testing.T) {
	own := t.TempDir()
	serveIn(t, own, "--data", ".")
	for _, name := range []string{".gitignore", ".gdignore", "levels"} {
		if _, err := os.Stat(filepath.Join(own, name)); err == nil {
			t.Errorf("it got %s", name)
		}
	}
}

func TestAServerInAProjectFindsItsFirstLevelWithNoRestart(t *testing.T) {
	project := t.TempDir()
	testkit.WriteFile(t, "config_version=5\n", project, "project.godot")
	server := serveIn(t, project)
	testkit.WriteFile(t, `{"tickhall_level": 1, "mode": "reported", "dimensions": 2}`, project, "levels", "park.level.json")
	server.AwaitLine("level loaded")
}
