package godot_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/godot"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestWithNoGodotOnThePathAProjectsEditorIsTaken(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	project := t.TempDir()
	if got := godot.ForProject("godot", project); got != "godot" {
		t.Errorf("a project that was never opened gave %q", got)
	}
	testkit.Must(t, os.MkdirAll(filepath.Join(project, ".godot", "editor"), 0o755))
	testkit.WriteFile(t, "[editor_metadata]\r\n\r\nexecutable_path=\"C:/Users/Zoë/Godot 4.exe\"\r\n", project, ".godot/editor/project_metadata.cfg")
	for name, want := range map[string]string{"godot": "C:/Users/Zoë/Godot 4.exe", "my-godot": "my-godot"} {
		if got := godot.ForProject(name, project); got != want {
			t.Errorf("%s gave %q, want %q", name, got, want)
		}
	}
}
