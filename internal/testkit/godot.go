package testkit

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Godot describes one run of the engine. Any error that the engine or a script logs fails the test.
// A script that extends res://tests/harness/driven.gd can print events and read lines.
type Godot struct {
	// Script is the res:// path of a script that extends SceneTree. Empty runs the main scene.
	Script string
	// Args reach the script as OS.get_cmdline_user_args().
	Args []string
	// Flags go to the engine, such as "--max-fps", "30".
	Flags []string
	// Project is the project's folder, godot-client by default. It is imported if need be.
	Project string
	// Pack is an exported game's .pck file, which runs in place of a project.
	Pack string
	// Export is the executable of a game that was exported on scripts/find-template. It runs in place of
	// the engine, and takes no Script.
	Export string
	// Window opens a real window on a virtual screen, as screenshots need. It draws at most
	// 20 frames a second, unless Flags has a --max-fps.
	Window bool
	// UserDir holds user://. By default each run has an empty one.
	UserDir string
	// Env holds further environment variables, as NAME=value.
	Env []string
	// AllowErrors lists parts of error lines that do not fail the test.
	AllowErrors []string
}

// RefusedHandshake returns, for AllowErrors, what the engine logs when it asks for a WebSocket and
// gets an HTTP error. Which lines those are depends on how many headers the answer has.
func RefusedHandshake() []string {
	return []string{"Invalid status code", "Invalid response headers", "Not enough response headers"}
}

// GodotPath returns the path of the engine, as $GODOT should name it.
func GodotPath(tb testing.TB) string {
	tb.Helper()
	path, err := findGodot()
	Must(tb, err)
	return path
}

var findGodot = sync.OnceValues(func() (string, error) { return output(Root("scripts", "find-godot")) })

// Run runs the script to its end, and ends the test unless it exits with 0.
func (g Godot) Run(tb testing.TB) *Process {
	tb.Helper()
	p := g.Start(tb)
	if code := p.Wait(); code != 0 {
		tb.Fatalf("%s exited with %d", g.Script, code)
	}
	return p
}

// Start starts the engine, which is killed when the test ends.
func (g Godot) Start(tb testing.TB) *Process {
	tb.Helper()
	if g.UserDir == "" {
		g.UserDir = tb.TempDir()
	}
	env := append(os.Environ(), "GODOT="+GodotPath(tb), "XDG_DATA_HOME="+g.UserDir)
	args := append([]string{"--no-header"}, g.source(tb)...)
	if g.Window {
		env = append(env, "DISPLAY="+startScreen(tb))
		args = append(args, "--display-driver", "x11", "--rendering-driver", "opengl3", "--audio-driver", "Dummy")
		// The virtual screen has no refresh rate, and drawing in software would take every core.
		args = append(args, "--max-fps", "20")
	} else {
		args = append(args, "--headless")
	}
	if g.Script != "" {
		args = append(args, "--script", g.Script)
	}
	cmd := exec.Command(GodotPath(tb), slices.Concat(args, g.Flags, []string{"--"}, g.Args)...)
	if g.Export != "" {
		cmd = exec.Command(Root("scripts", "run-export"), append([]string{g.Export}, cmd.Args[1:]...)...)
	}
	cmd.Env = slices.Concat(env, g.Env)
	p := Start(tb, cmd)
	if g.Window || slices.Contains(g.Flags, "--editor") {
		// Compiling shaders in software, or opening the editor, is many seconds of work even for an idle core.
		p.patience = 3 * Patience
	}
	tb.Cleanup(func() {
		p.Kill()
		if logged := g.errorsIn(p.Lines()); len(logged) > 0 {
			tb.Errorf("%s logged errors:\n%s", g.Script, strings.Join(logged[:min(len(logged), 10)], "\n"))
		}
	})
	return p
}

// source returns the flags that say where the game's files are.
func (g Godot) source(tb testing.TB) []string {
	tb.Helper()
	if g.Export != "" {
		return nil
	}
	if g.Pack != "" {
		return []string{"--path", tb.TempDir(), "--main-pack", g.Pack}
	}
	project := cmp.Or(g.Project, Root("godot-client"))
	ImportProject(tb, project)
	return []string{"--path", project}
}

var errorLine = regexp.MustCompile(`^(\x1b\[[0-9;]*m)*(USER )?(SCRIPT |SHADER )?ERROR:`)

func (g Godot) errorsIn(lines []string) []string {
	var logged []string
	for _, line := range lines {
		allows := func(part string) bool { return strings.Contains(line, part) }
		if errorLine.MatchString(line) && !slices.ContainsFunc(g.AllowErrors, allows) {
			logged = append(logged, line)
		}
	}
	return logged
}

// imports holds, for each project's folder, a function that imports it once.
var imports sync.Map

// ImportProject spares a server the import of a project, as it is mostly cached.
func ImportProject(tb testing.TB, project string) {
	tb.Helper()
	once, _ := imports.LoadOrStore(project, sync.OnceValue(func() error {
		_, err := output(Root("scripts", "import-godot"), project)
		dependOn(project)
		return err
	}))
	Must(tb, once.(func() error)())
}

// startScreen starts an X server on a free display, and returns that display's name.
func startScreen(tb testing.TB) string {
	tb.Helper()
	screen := Start(tb, exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"))
	tb.Cleanup(func() {
		screen.Signal(syscall.SIGTERM) // Lets it remove its socket.
		screen.Wait()
	})
	number := -1
	screen.waitFor("the display's number", func() bool {
		number = slices.IndexFunc(screen.Lines(), regexp.MustCompile(`^\d+$`).MatchString)
		return number >= 0
	})
	return ":" + screen.Lines()[number]
}
