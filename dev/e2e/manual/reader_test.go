package manual_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/lobby"
	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

// reader follows a page. Its commands, nodes, values and scripts all come from the page's text.
type reader struct {
	t    *testing.T
	page manual.Page
	// folder is the terminal's working directory, and address is the server's.
	folder, address string
	server          *testkit.Process
}

func newReader(t *testing.T, page string) *reader {
	t.Helper()
	return &reader{t: t, page: manual.Read(t, page), folder: t.TempDir(), address: testkit.ReserveAddress(t)}
}

// typeCommands runs the commands under a heading. A server stays running, and ends the one before it.
func (r *reader) typeCommands(heading string) {
	r.t.Helper()
	commands, err := manual.Block{Code: r.page.Code(r.t, heading, "sh")}.Commands()
	if err != nil {
		r.t.Fatal(err)
	}
	for _, command := range commands {
		args, isTickhall := command.Tickhall()
		program := exec.Command(testkit.Binary(r.t), args...)
		program.Dir, program.Env = r.folder, append(os.Environ(), "TICKHALL_LISTEN="+r.address)
		switch {
		case command.Words[0] == "cd":
			r.folder = filepath.Join(r.folder, command.Words[1])
		case !isTickhall:
			r.t.Fatalf("the test cannot run %q", command.Words)
		case args[0] == "serve":
			if r.server != nil {
				r.server.Signal(syscall.SIGINT)
				r.server.Wait()
			}
			r.server = testkit.Start(r.t, program)
			r.server.AwaitLine("listening")
		default:
			if output, err := program.CombinedOutput(); err != nil {
				r.t.Fatalf("%q: %v\n%s", command.Words, err, output)
			}
		}
	}
}

// edit is a call of a method of testdata/edit.gd.
type edit []string

var setting = regexp.MustCompile("([A-Z][A-Za-z ]*) `([^`]*)`")

// edits returns what the tables and scripts under the headings ask for. A table's columns are
// a node, then perhaps a class to add under it, then perhaps values to set.
func (r *reader) edits(headings ...string) []edit {
	r.t.Helper()
	var edits []edit
	for _, heading := range headings {
		before := len(edits)
		for _, row := range r.page.Rows {
			if row.Heading != heading {
				continue
			}
			edits = append(edits, edit{"select", strings.Trim(row.Cells[0], "`")})
			if strings.HasPrefix(row.Cells[1], "`") {
				edits = append(edits, edit{"add", strings.Trim(row.Cells[1], "`")})
			}
			for _, found := range setting.FindAllStringSubmatch(row.Cells[len(row.Cells)-1], -1) {
				edits = append(edits, edit{"enter", found[1], found[2]})
			}
		}
		for _, block := range r.page.Blocks {
			if block.Heading == heading && block.Language == "gdscript" {
				edits = append(edits, edit{"attach", block.Code})
			}
		}
		if len(edits) == before {
			r.t.Fatalf("%s asks for no edit under %q", r.page.Path, heading)
		}
	}
	return edits
}

// inEditor opens a scene in the real editor, edits it and saves it.
func (r *reader) inEditor(scene string, edits []edit) {
	r.t.Helper()
	r.addDrivers()
	steps, err := json.Marshal(edits)
	if err != nil {
		r.t.Fatal(err)
	}
	testkit.Godot{
		Project: r.folder, Script: "res://tests/edit.gd", Flags: []string{"--editor"},
		Args: []string{scene, testkit.WriteFile(r.t, string(steps), r.t.TempDir(), "edits.json")}, Env: []string{"XDG_CONFIG_HOME=" + r.t.TempDir()},
		// With no screen, the editor fails to make the thumbnail of a scene that it saves.
		// With a script for its main loop, it does not clean up.
		AllowErrors: []string{`Parameter "t" is null`, "were leaked at exit"},
	}.Run(r.t).Await("saved", nil)
}

// play starts the game twice, and waits until the players see each other.
// As under Run Multiple Instances, both have the same user://.
func (r *reader) play(scene string) (first, second *lobby.Player) {
	r.t.Helper()
	r.addDrivers()
	start := func() *lobby.Player {
		godot := testkit.Godot{Project: r.folder, Script: "res://tests/play.gd", UserDir: filepath.Join(r.folder, ".user")}
		player := lobby.Start(r.t, "ws://"+r.address, godot)
		player.Do("start", scene)
		return player
	}
	first, second = start(), start()
	first.Do("meet")
	second.Do("meet")
	return first, second
}

// addDrivers puts the scripts that stand in for the reader's hands into the project.
func (r *reader) addDrivers() {
	r.t.Helper()
	for _, script := range []string{"tests/harness/driven.gd", "tests/harness/error_watch.gd", "tests/play/player.gd"} {
		testkit.WriteFile(r.t, testkit.ReadFile(r.t, testkit.Root("godot-client", script)), r.folder, script)
	}
	for _, script := range []string{"edit.gd", "play.gd"} {
		testkit.WriteFile(r.t, testkit.ReadFile(r.t, "testdata", script), r.folder, "tests", script)
	}
}

// quit closes windows, none of which may have warned of anything.
func (r *reader) quit(players ...*lobby.Player) {
	r.t.Helper()
	for _, player := range players {
		player.Begin("exit")
		player.Wait()
		if output := strings.Join(player.Lines(), "\n"); strings.Contains(output, "WARNING") {
			r.t.Errorf("the game warned:\n%s", output)
		}
	}
}
