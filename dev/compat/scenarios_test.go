package compat_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/compat/internal/frames"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// hostKey is the one in game/scenario.gd.
const hostKey = "the-host-key-of-the-compatibility-fixtures"

// scriptedLevels is the folder for levels that need Godot on the server, which only some tests pay for.
const scriptedLevels = "scripted_levels"

func optionsFor(set release.Set) stack.Options {
	return stack.Options{Game: game, Levels: set.Path("levels"), AuthFlags: []string{"--host-key", hostKey}}
}

// withScripts is optionsFor with the scripted levels too, whose rules run on today's add-on.
func withScripts(t *testing.T, set release.Set) stack.Options {
	options, project := optionsFor(set), projectOf(t, set)
	options.Levels = t.TempDir()
	for _, folder := range levelFolders(set) {
		testkit.Must(t, os.CopyFS(options.Levels, os.DirFS(folder)))
	}
	options.GameFlags = []string{"--game", project, "--godot", testkit.GodotPath(t)}
	return options
}

// projectOf makes a Godot project of a set's game and today's add-on.
func projectOf(t *testing.T, set release.Set) string {
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(filepath.Join(project, "game"), os.DirFS(set.Path("game"))))
	testkit.WriteFile(t, "config_version=5\n", project, "project.godot")
	testkit.Must(t, cli.Run(t.Context(), nil, []string{"addon", "install", project}, nil, t.Output(), t.Output()))
	testkit.ImportProject(t, project)
	return project
}

func serveScenario(t *testing.T, set release.Set, name string) *stack.Stack {
	if name == "scripted" {
		return stack.Serve(t, withScripts(t, set))
	}
	return stack.Serve(t, optionsFor(set))
}

// play runs a scenario of a set's game on today's add-on, and returns its notes.
func play(t *testing.T, set release.Set, scenario, url, userDir string, more ...string) []string {
	t.Helper()
	return playIn(t, testkit.Godot{UserDir: userDir}, set, append([]string{scenario, url}, more...)...)
}

// playIn is play on the add-on in godot's project.
func playIn(t *testing.T, godot testkit.Godot, set release.Set, args ...string) []string {
	t.Helper()
	godot.Script, godot.Flags = testkit.Root("dev", "compat", "godot", "run_scenario.gd"), []string{"--max-fps", "60"}
	godot.Args = append([]string{set.Path("game")}, args...)
	var notes struct{ Lines []string }
	godot.Start(t).Await("notes", &notes)
	return notes.Lines
}

// readInGodot returns what today's add-on reads from the server's side of each recording.
func readInGodot(t *testing.T, set release.Set, names []string) map[string][]string {
	godot := testkit.Godot{Script: testkit.Root("dev", "compat", "godot", "read_frames.gd")}
	for _, name := range names {
		godot.Args = append(godot.Args, set.Path("frames", name+".frames"))
	}
	process, lines := godot.Start(t), map[string][]string{}
	for _, name := range names {
		var read struct{ Lines []string }
		process.Await("read", &read)
		lines[name] = read.Lines
	}
	return lines
}

// eachRecording runs them all at once, since they mostly wait for ticks. Its tests
// are not parallel: beside password hashes, a replay could fall behind the room.
func eachRecording(t *testing.T, test func(t *testing.T, set release.Set, name string)) {
	eachSet(t, func(t *testing.T, set release.Set) { eachRecordingOf(t, set, test) })
}

func eachRecordingOf(t *testing.T, set release.Set, test func(t *testing.T, set release.Set, name string)) {
	var running sync.WaitGroup
	for _, name := range namesIn(t, set.Path("frames"), ".frames") {
		running.Go(func() { t.Run(name, func(t *testing.T) { test(t, set, name) }) })
	}
	running.Wait()
}

func TestAnOldGamePlaysOnTodaysAddonAndServer(t *testing.T) {
	eachRecording(t, func(t *testing.T, set release.Set, name string) {
		wantAll(t, set.Path("frames", name+".notes"), play(t, set, name, serveScenario(t, set, name).URL, ""))
	})
}

func TestTodaysServerAnswersAnOldClientsFrames(t *testing.T) {
	eachRecording(t, func(t *testing.T, set release.Set, name string) {
		events, err := frames.Read(set.Path("frames", name+".frames"))
		testkit.Must(t, err)
		frames.Replay(t, events, serveScenario(t, set, name).Gateway.Address)
	})
}

func TestTodaysAddonReadsAnOldServersPlayFrames(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set release.Set) {
		for name, lines := range readInGodot(t, set, namesIn(t, set.Path("frames"), ".read")) {
			wantAll(t, set.Path("frames", name+".read"), lines)
		}
	})
}

func TestTodaysAddonReadsAnOldGatewaysReplies(t *testing.T) {
	t.Parallel()
	eachSet(t, func(t *testing.T, set release.Set) {
		events, err := frames.Read(set.Path("frames", "gateway.frames"))
		testkit.Must(t, err)
		old := httptest.NewServer(repeating(slices.DeleteFunc(events, func(e frames.Event) bool { return e.Verb != frames.FromServer })))
		defer old.Close()
		wantAll(t, set.Path("frames", "gateway.notes"), play(t, set, "gateway", strings.Replace(old.URL, "http", "ws", 1), ""))
	})
}

// repeating gives the recorded replies in their order, each under the id of the request.
func repeating(replies []frames.Event) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer conn.Close()
		for _, event := range replies {
			var request, reply map[string]json.RawMessage
			if conn.ReadJSON(&request) != nil || json.Unmarshal(event.Data, &reply) != nil {
				return
			}
			reply["id"] = request["id"]
			_ = conn.WriteJSON(reply) // The next read fails too.
		}
		_, _, _ = conn.ReadMessage() // Godot loses a message that comes with the close.
	}
}
