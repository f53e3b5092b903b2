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
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/dev/compat/internal/frames"
	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/protocol/wire"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

var keep = flag.Bool("keep", false, "keep the new fixtures as this version's, as make fixtures does")

// recorded names the scenarios in game/ whose frames are kept.
var recorded = []string{"gateway", "top_down", "platformer", "reported_2d", "reported_3d", "relay", "scripted", "social"}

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
	out := t.TempDir()
	export := []string{"levels", "export", "--godot", testkit.GodotPath(t), "--project", projectOf(t, set), "--out", out}
	for _, scene := range namesIn(t, set.Path("game"), ".tscn") {
		if strings.Contains(testkit.ReadFile(t, set.Path("game", scene+".tscn")), "level/level.gd") {
			export = append(export, "res://game/"+scene+".tscn")
		}
	}
	testkit.Must(t, cli.Run(t.Context(), nil, export, nil, t.Output(), t.Output()))
	for _, name := range namesIn(t, out, level.Suffix) {
		path, folder := filepath.Join(out, name+level.Suffix), "levels"
		exported, err := level.Load(path, 0)
		testkit.Must(t, err)
		if exported.Scripted() {
			folder = scriptedLevels
		}
		testkit.WriteFile(t, testkit.ReadFile(t, path), set.Path(folder, name+level.Suffix))
		testkit.Must(t, listing.Of(readLevel(t, path)...).Write(set.Path(folder, name+".read")))
	}
}

func recordScenarios(t *testing.T, set release.Set) {
	var all []frames.Event
	for _, name := range recorded {
		t.Run(name, func(t *testing.T) {
			recorder := &frames.Recorder{Server: serveScenario(t, set, name).Gateway.Address}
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
	wantEveryOperation(t, all)
}

// wantEveryOperation spares those that no public method of the add-on calls.
func wantEveryOperation(t *testing.T, events []frames.Event) {
	called := map[string]bool{"account": true, "features": true}
	for _, event := range events {
		called[event.Operation()] = true
	}
	routes := testkit.ReadFile(t, "listings", "routes.txt")
	for _, listed := range regexp.MustCompile(`(?m)^operation (\w+)`).FindAllStringSubmatch(routes, -1) {
		if !called[listed[1]] {
			called[listed[1]] = true
			t.Errorf("the operation %s is in no recording", listed[1])
		}
	}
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
