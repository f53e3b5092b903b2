//go:build long

package hosting_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

const settings = "server/hosting/settings.env"

// furnishHome gives the reader a copy of Tickhall's source, its archive for Linux, and a new game.
func furnishHome(t *testing.T) (home string) {
	t.Helper()
	home = t.TempDir()
	source := filepath.Join(home, "source")
	testkit.Must(t, os.Mkdir(source, 0o755))
	run(t, testkit.Root(), "bash", "-ec", `git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$0"`, source)
	installTickhall(t, source, home)
	run(t, home, "./tickhall", "new", "my game", "--go", "--source", source)
	return home
}

func installTickhall(t *testing.T, source, home string) {
	t.Helper()
	buildProgram(t, source, home)
	run(t, home, "tar", "-czf", "tickhall_"+version.Number+"_linux_amd64.tar.gz", "tickhall")
}

func buildProgram(t *testing.T, source, folder string) (program string) {
	t.Helper()
	program = filepath.Join(folder, "tickhall")
	run(t, source, "env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-o", program, "./cmd/tickhall")
	return program
}

// reader does what the page says, and notes which of its blocks were used.
type reader struct {
	server     server
	home, game string
	godot      string
	// userDir holds the remembered login. If it is empty, each run of the game has its own.
	userDir string
	page    manual.Page
	used    map[int]bool
}

func newReader(t *testing.T, s server, home string) *reader {
	t.Helper()
	return &reader{server: s, home: home, godot: testkit.GodotPath(t), game: filepath.Join(home, "my game"), page: manual.Read(t, "docs/operate/hosting.md"), used: map[int]bool{}}
}

func (r *reader) block(t *testing.T, heading, language string) string {
	t.Helper()
	for _, block := range r.page.Under(t, heading, language) {
		r.used[block.Line] = true
	}
	return strings.ReplaceAll(r.page.Code(t, heading, language), "play.example.com", domain)
}

func (r *reader) try(script string) (string, error) {
	shell := exec.Command("bash", "-ec", script)
	shell.Dir, shell.Env = r.game, append(os.Environ(), "PATH="+r.home+":"+os.Getenv("PATH"), "GODOT="+r.godot)
	printed, err := shell.CombinedOutput()
	return string(printed), err
}

func (r *reader) enter(t *testing.T, script string) string {
	t.Helper()
	printed, err := r.try(script)
	if t.Logf("\n%s%s", script, printed); err != nil {
		t.Fatal(err)
	}
	return printed
}

// follow enters the commands under a heading.
func (r *reader) follow(t *testing.T, heading string) string {
	t.Helper()
	return r.enter(t, r.block(t, heading, "sh"))
}

// isRefused is follow for commands that must fail, and say all of reasons.
func (r *reader) isRefused(t *testing.T, heading string, reasons ...string) {
	t.Helper()
	r.fails(t, r.block(t, heading, "sh"), reasons...)
}

func (r *reader) fails(t *testing.T, script string, reasons ...string) {
	t.Helper()
	printed, err := r.try(script)
	if t.Logf("\n%s", printed); err == nil {
		t.Fatalf("this was not refused:\n%s", script)
	}
	wantText(t, printed, reasons...)
}

// edit replaces text in a file of the game, and returns the way back.
func (r *reader) edit(t *testing.T, file, old, replacement string) (undo func()) {
	t.Helper()
	path := filepath.Join(r.game, file)
	before := testkit.ReadFile(t, path)
	wantText(t, before, old)
	testkit.WriteFile(t, strings.ReplaceAll(before, old, replacement), path)
	return func() { testkit.WriteFile(t, before, path) }
}

func (r *reader) add(t *testing.T, file, text string) {
	t.Helper()
	path := filepath.Join(r.game, file)
	testkit.WriteFile(t, testkit.ReadFile(t, path)+"\n"+text, path)
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}
