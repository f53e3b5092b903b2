//go:build long

package compat_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/compat/internal/frames"
	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

var keep = flag.Bool("keep", false, "keep the new fixtures as this version's, as make fixtures does")

// recorded names the scenarios in game/ whose frames are kept.
var recorded = []string{"gateway", "top_down", "platformer", "reported_2d", "reported_3d", "relay"}

func TestMakeFixtures(t *testing.T) {
	draft, target := release.Set(t.TempDir()), release.Set(t.TempDir())
	if *keep {
		target = archive.Set(version.Number)
	}
	testkit.Must(t, target.Replace(draft, func() bool {
		testkit.Must(t, os.CopyFS(draft.Path("game"), os.DirFS("game")))
		return t.Run("levels", func(t *testing.T) { exportLevels(t, draft) }) &&
			t.Run("frames", func(t *testing.T) { recordScenarios(t, draft) }) &&
			t.Run("databases", func(t *testing.T) {
				testkit.EachDatabase(t, func(t *testing.T, db testkit.Database) { storeDatabase(t, draft, db) })
			}) &&
			t.Run("paths", func(t *testing.T) { wantNothingOfThisMachine(t, draft) })
	}))
}

func exportLevels(t *testing.T, set release.Set) {
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(filepath.Join(project, "game"), os.DirFS(set.Path("game"))))
	testkit.WriteFile(t, "config_version=5\n", project, "project.godot")
	t.Setenv("GODOT", testkit.GodotPath(t))
	export := []string{"levels", "export", "--project", project, "--out", set.Path("levels")}
	scenes := namesIn(t, set.Path("game"), ".tscn")
	for _, scene := range scenes {
		export = append(export, "res://game/"+scene+".tscn")
	}
	for _, args := range [][]string{{"addon", "install", project}, export} {
		testkit.Must(t, cli.Run(t.Context(), nil, args, nil, t.Output(), t.Output()))
	}
	for _, name := range scenes {
		testkit.Must(t, listing.Of(readLevel(t, set.Path("levels", name+level.Suffix))...).Write(set.Path("levels", name+".read")))
	}
}

func recordScenarios(t *testing.T, set release.Set) {
	var all []frames.Event
	for _, name := range recorded {
		t.Run(name, func(t *testing.T) {
			recorder := &frames.Recorder{Server: stack.Serve(t, optionsFor(set)).Gateway.Address}
			proxy := httptest.NewServer(recorder)
			defer proxy.Close()
			writeLines(t, set.Path("frames", name+".notes"), play(t, set, name, strings.Replace(proxy.URL, "http", "ws", 1), ""))
			events := recorder.Events()
			writeLines(t, set.Path("frames", name+".frames"), events)
			all = append(all, events...)
		})
	}
	for name, lines := range readInGodot(t, set, recorded) {
		if len(lines) > 0 {
			writeLines(t, set.Path("frames", name+".read"), lines)
		}
	}
	wantEveryRecord(t, all)
}

// wantEveryRecord spares RESYNC, which no honest client is sent.
func wantEveryRecord(t *testing.T, events []frames.Event) {
	fromClient, fromServer := map[wire.ClientType]bool{}, map[wire.ServerType]bool{wire.ServerResync: true}
	worlds := map[int]*wire.Mirror{}
	for _, event := range events {
		switch {
		case event.IsText():
		case event.Verb == frames.Open:
			worlds[event.Socket] = &wire.Mirror{}
		case event.Verb == frames.FromServer:
			testkit.Must(t, worlds[event.Socket].Read(event.Data, func(record *wire.ServerRecord) { fromServer[record.Type] = true }))
		case event.Verb == frames.FromClient:
			for rest := event.Data; len(rest) > 0; {
				var record wire.ClientRecord
				var err error
				rest, err = wire.DecodeClient(rest, &record)
				testkit.Must(t, err)
				fromClient[record.Type] = true
			}
		}
	}
	if len(fromClient) < int(wire.ClientLeave) || len(fromServer) <= int(wire.ServerEvent) {
		t.Errorf("a type of record is in no recording; the client sent %v, and the server %v", fromClient, fromServer)
	}
}

func wantNothingOfThisMachine(t *testing.T, set release.Set) {
	files := os.DirFS(string(set))
	testkit.Must(t, fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		wantNoTrace(t, path, content)
		return err
	}))
}

func wantNoTrace(t *testing.T, what string, content []byte) {
	host, _ := os.Hostname()
	// A server's id is its host's name and its port.
	for _, trace := range []string{testkit.Root(), os.TempDir() + "/", host + "-"} {
		if bytes.Contains(content, []byte(trace)) || bytes.Contains(content, fmt.Appendf(nil, "%x", trace)) {
			t.Errorf("%s holds %q", what, trace)
		}
	}
}

func writeLines[T any](t *testing.T, path string, lines []T) {
	var content []byte
	for _, line := range lines {
		content = fmt.Appendln(content, line)
	}
	testkit.WriteFile(t, string(content), path)
}
