package engine

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

// echoRuntime stands where the add-on's runtime does. It calls the scene's method that each line names, and answers with a line.
const echoRuntime = `extends Node

func start(bridge: StreamPeerTCP, scene: PackedScene) -> void:
	var level := scene.instantiate()
	add_child(level)
	while true:
		var line := ""
		while not line.ends_with("\n"):
			line += bridge.get_string(1)
		bridge.put_data((str(level.call(line.strip_edges())) + "\n").to_utf8_buffer())
		await get_tree().process_frame
`

const townScript = `extends Node

func greet() -> String:
	print("hello from the town")
	return "hello"

func stumble() -> void:
	var nothing: Variant = null
	nothing.foo()

func spin() -> void:
	push_warning("spinning")
	var turns := 0
	while true: turns += 1

func crash() -> void:
	OS.crash("on purpose")

func leave() -> void:
	get_tree().quit()

func pause() -> String:
	breakpoint
	return "went on"

func variables() -> Array:
	return [OS.get_environment("TICKHALL_GAMESERVER_KEY"), OS.get_environment("PGPASSWORD"), OS.get_environment("GAME_SEASON")]

func flood() -> void:
	for i in 5000: print(i)
	push_error("after the flood")
`

// fixture is a project with the real code of a process and a runtime of the test's own. It needs no import.
type fixture struct {
	t    *testing.T
	dir  string
	pool *Pool
	log  syncBuffer
}

func newFixture(t *testing.T, adjust ...func(*Config)) *fixture {
	t.Helper()
	f := &fixture{t: t, dir: t.TempDir()}
	for _, folder := range []string{"process", "export"} {
		scripts, err := fs.Sub(godotclient.Files, godotclient.AddonDir+"/"+folder)
		testkit.Must(t, err)
		testkit.Must(t, os.CopyFS(filepath.Join(f.dir, godotclient.AddonDir, folder), scripts))
	}
	uids, err := filepath.Glob(filepath.Join(f.dir, godotclient.AddonDir, "*", "*.uid"))
	testkit.Must(t, err)
	for _, uid := range uids {
		testkit.Must(t, os.Remove(uid))
	}
	f.write("project.godot", "config_version=5\n")
	f.write(".godot/global_script_class_cache.cfg", "list=[]\n")
	f.write("addons/tickhall/tickhall.gd", fmt.Sprintf("extends Node\nconst VERSION := %q\n", version.Number))
	f.write("addons/tickhall/room/runtime.gd", echoRuntime)
	f.addLevel("town", townScript)
	config := Config{Godot: testkit.GodotPath(t), Game: f.dir, Logger: slog.New(slog.NewTextHandler(&f.log, nil))}
	for _, change := range adjust {
		change(&config)
	}
	f.pool = New(config)
	t.Cleanup(f.pool.Close)
	return f
}

func (f *fixture) write(path, text string) {
	f.t.Helper()
	testkit.Must(f.t, os.MkdirAll(filepath.Dir(filepath.Join(f.dir, path)), 0o755))
	testkit.WriteFile(f.t, text, f.dir, path)
}

func (f *fixture) addLevel(name, script string) {
	f.write(name+".gd", script)
	f.write(name+".tscn", `[gd_scene format=3]
[ext_resource type="Script" path="res://`+name+`.gd" id="1"]
[node name="Level" type="Node"]
script = ExtResource("1")
`)
}

func roomOf(level string) Room {
	return Room{ID: level + "-1", Level: level, Scene: "res://" + level + ".tscn"}
}

func (f *fixture) start(level string) *Process {
	f.t.Helper()
	process, err := f.pool.Start(f.t.Context(), roomOf(level))
	testkit.Must(f.t, err)
	return process
}

// awaitLog waits for one line that has all the parts.
func (f *fixture) awaitLog(parts ...string) {
	f.t.Helper()
	defer func() {
		if f.t.Failed() {
			f.t.Log(f.log.String())
		}
	}()
	testkit.Eventually(f.t, fmt.Sprintf("a line in the log with %q", parts), func() bool {
		for line := range strings.Lines(f.log.String()) {
			if hasAll(line, parts...) {
				return true
			}
		}
		return false
	})
}

func hasAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

func call(process *Process, method string) (string, error) {
	_, _ = fmt.Fprintln(process.Conn, method) // The read fails too.
	answer, err := bufio.NewReader(process.Conn).ReadString('\n')
	return strings.TrimSpace(answer), err
}

func checkCall(t *testing.T, process *Process, method, want string) {
	t.Helper()
	if got, err := call(process, method); got != want {
		t.Fatalf("%s gave %q (error: %v), want %q", method, got, err, want)
	}
}

func checkError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || !hasAll(err.Error(), parts...) {
		t.Errorf("got the error %v, want one with %q", err, parts)
	}
}

type syncBuffer struct {
	mu      sync.Mutex
	written bytes.Buffer
}

func (b *syncBuffer) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.written.Write(text)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.written.String()
}
