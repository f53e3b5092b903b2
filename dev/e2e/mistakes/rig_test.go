// Package mistakes_test holds what a newcomer is told: nothing while all is well, and for each
// mistake one message, which names the fix.
package mistakes_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

func replace(t *testing.T, text, old, with string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("there is no %q to replace in:\n%s", old, text)
	}
	return strings.Replace(text, old, with, 1)
}

// noMessage matches the rest of a message, which says where it arose, and the editor's progress and tally.
var noMessage = regexp.MustCompile(`^(\s*$|\s+at: |\s+GDScript backtrace|\s+\[\d+\] |\[ *(\d+%|DONE) *\] |WARNING: Project export .* completed with warnings)`)

var colors = regexp.MustCompile("\x1b\\[[0-9;]*m")

// said runs a program to its end, and returns its messages and its exit code.
func said(t *testing.T, command *exec.Cmd) ([]string, int) {
	t.Helper()
	process := testkit.Start(t, command)
	// An editor's first start takes far longer than a game's.
	code := process.WaitUpTo(3 * testkit.Patience)
	return messagesOf(process), code
}

func messagesOf(process *testkit.Process) []string {
	plain := colors.ReplaceAllString(strings.Join(process.Lines(), "\n"), "")
	return slices.DeleteFunc(strings.Split(plain, "\n"), noMessage.MatchString)
}

// tickhall runs a command that must fail, or else succeed, and returns its messages.
func tickhall(t *testing.T, wantCode int, args ...string) []string {
	t.Helper()
	command := exec.Command(testkit.Binary(t), args...)
	command.Dir = t.TempDir()
	messages, code := said(t, command)
	if code != wantCode {
		t.Fatalf("tickhall %v exited with %d, want %d", args, code, wantCode)
	}
	return messages
}

// godot runs the engine on a new machine. Unlike testkit.Godot it imports nothing first.
func godot(t *testing.T, args ...string) []string {
	t.Helper()
	command := exec.Command(testkit.GodotPath(t), append([]string{"--headless", "--no-header"}, args...)...)
	command.Dir = t.TempDir()
	command.Env = append(os.Environ(), "XDG_DATA_HOME="+t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	messages, code := said(t, command)
	if code != 0 {
		t.Fatalf("Godot exited with %d", code)
	}
	return messages
}

func wantNothing(t *testing.T, messages []string) {
	t.Helper()
	if len(messages) > 0 {
		t.Errorf("want no message, got:\n%s", strings.Join(messages, "\n"))
	}
}

func wantOne(t *testing.T, messages []string, parts ...string) {
	t.Helper()
	t.Log(strings.Join(messages, "\n"))
	if len(messages) != 1 {
		t.Fatalf("got %d messages, want one", len(messages))
	}
	for _, part := range parts {
		if !strings.Contains(messages[0], part) {
			t.Errorf("the message lacks %q", part)
		}
	}
}

// project is a Godot project's folder.
type project string

func newGame(t *testing.T, template string) project {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my game")
	tickhall(t, 0, "new", folder, "--template", template)
	return withNewcomer(t, folder)
}

func emptyProject(t *testing.T) project {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my game")
	testkit.WriteFile(t, "config_version=5\n", folder, "project.godot")
	return project(folder)
}

func withNewcomer(t *testing.T, folder string) project {
	t.Helper()
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "newcomer.gd"), folder, "newcomer.gd")
	return project(folder)
}

func (p project) path(elements ...string) string {
	return filepath.Join(append([]string{string(p)}, elements...)...)
}

// play uses the game in one of the ways of newcomer.gd.
func (p project) play(t *testing.T, way, url, level string) []string {
	t.Helper()
	return godot(t, "--path", string(p), "--script", "res://newcomer.gd", "--", way, url, level)
}

// edit opens the editor, takes the steps of editor_user.gd, and closes it.
func (p project) edit(t *testing.T, steps ...string) []string {
	t.Helper()
	p.addEditorUser(t)
	return godot(t, append([]string{"--path", string(p), "--editor", "--"}, steps...)...)
}

func (p project) addEditorUser(t *testing.T) {
	t.Helper()
	testkit.WriteFile(t, testkit.ReadFile(t, "testdata", "editor_user.gd"), p.path("addons", "user", "editor_user.gd"))
	testkit.WriteFile(t, "[plugin]\nname=\"user\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"editor_user.gd\"\n", p.path("addons", "user", "plugin.cfg"))
	const list, plugin = "enabled=PackedStringArray(", `"res://addons/user/plugin.cfg"`
	switch settings := testkit.ReadFile(t, p.path("project.godot")); {
	case !strings.Contains(settings, list):
		testkit.WriteFile(t, settings+"\n[editor_plugins]\n\n"+list+plugin+")\n", p.path("project.godot"))
	case !strings.Contains(settings, plugin):
		testkit.WriteFile(t, replace(t, settings, list, list+plugin+", "), p.path("project.godot"))
	}
}
