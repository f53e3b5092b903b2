package games

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// A release template takes no --script, so the script that plays is the main loop of an export.
const testSettings = `
[application]

run/main_loop_type.template="TestMain"
run/flush_stdout_on_print=true

[debug]

`

// Project is a game that "tickhall new" made outside the checkout, with the test's scripts in res://tests.
type Project struct {
	// Dir is its folder, whose name has a space.
	Dir string

	program, template string
	url, exported     string
}

func newProject(t *testing.T, program, template string) *Project {
	t.Helper()
	p := &Project{Dir: filepath.Join(t.TempDir(), "my "+template), program: program, template: template}
	run(t, program, "new", p.Dir, "--template", template)

	warnings := regexp.MustCompile(`(?m)^gdscript/warnings/\w+=2\n`).FindAllString(testkit.ReadFile(t, testkit.Root("godot-client", "project.godot")), -1)
	testkit.WriteFile(t, testkit.ReadFile(t, p.Dir, "project.godot")+testSettings+strings.Join(warnings, ""), p.Dir, "project.godot")
	for _, name := range []string{"driven.gd", "error_watch.gd"} {
		testkit.WriteFile(t, testkit.ReadFile(t, testkit.Root("godot-client", "tests", "harness", name)), p.Dir, "tests", "harness", name)
	}
	for _, folder := range []string{"common", template} {
		testkit.Must(t, os.CopyFS(filepath.Join(p.Dir, "tests"), os.DirFS(testkit.Root("dev", "e2e", "games", "testdata", folder))))
	}
	testkit.ImportProject(t, p.Dir)
	return p
}

// Export makes a release export, which the players then run in place of the project.
func (p *Project) Export(t *testing.T) {
	t.Helper()
	engine := strings.TrimSpace(run(t, testkit.Root("scripts", "find-template")))
	preset := testkit.ReadFile(t, testkit.Root("dev", "e2e", "newgame", "testdata", "export_presets.cfg"))
	testkit.WriteFile(t, preset+fmt.Sprintf("custom_template/release=%q\n", engine), p.Dir, "export_presets.cfg")
	p.exported = filepath.Join(t.TempDir(), "game.x86_64")
	testkit.Godot{Project: p.Dir, Flags: []string{"--export-release", "Linux", p.exported}, Env: []string{"XDG_CONFIG_HOME=" + t.TempDir()}}.Run(t)
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, output)
	}
	return string(output)
}
