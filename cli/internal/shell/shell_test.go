package shell_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/cli/internal/shell"
)

func TestAShellEntersAQuotedFolder(t *testing.T) {
	for _, name := range []string{"shop", "my game", "Zoë's game", `a "big" one`, "$HOME & `co`!", `back\slash`, "-x", "~", "*", "ゲーム"} {
		parent := t.TempDir()
		if err := os.MkdirAll(filepath.Join(parent, name, "inside"), 0o750); err != nil {
			t.Fatal(err)
		}
		enter := exec.CommandContext(t.Context(), "sh", "-c", "cd "+shell.Quote(name, "linux")+" && test -d inside")
		enter.Dir = parent
		if printed, err := enter.CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", enter, err, printed)
		}
	}
}

func TestWindowsKeepsItsBackslashes(t *testing.T) {
	for path, want := range map[string]string{`C:\Games\my game`: `"C:\Games\my game"`, `D:\Ada's $tuff`: `'D:\Ada''s $tuff'`} {
		if got := shell.Quote(path, "windows"); got != want {
			t.Errorf("%s is quoted as %s, want %s", path, got, want)
		}
	}
}

func TestOnlyALeadingTildeIsTheHome(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for path, want := range map[string]string{"~/my game": "/home/ada/my game", "~game": "~game", "file:///~/x": "file:///~/x"} {
		if got := shell.ExpandHome(path); got != want {
			t.Errorf("%s became %s, want %s", path, got, want)
		}
	}
}
