package export_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/cli/internal/export"
	"github.com/tickhall/tickhall/internal/simulation/level"
	"github.com/tickhall/tickhall/internal/testkit"
)

// snapshot returns the time and content of everything in a folder.
func snapshot(tb testing.TB, dir string) map[string]string {
	tb.Helper()
	files := map[string]string{}
	testkit.Must(tb, filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		content, _ := os.ReadFile(path)
		files[path] = fmt.Sprint(info.ModTime(), string(content))
		return err
	}))
	return files
}

func TestAProjectWithNoAddonIsExportedAndLeftAlone(t *testing.T) {
	t.Setenv("STARTED_MARK", filepath.Join(t.TempDir(), "started"))
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	project, out := filepath.Join(t.TempDir(), "mein Spiel é"), filepath.Join(t.TempDir(), "neue Ebenen ü")
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata/plain")))
	testkit.Must(t, os.Rename(filepath.Join(project, "cave.tscn"), filepath.Join(project, "art", "erste Höhle.tscn")))
	testkit.Must(t, os.Symlink(project, filepath.Join(project, "loop")))
	before := snapshot(t, project)

	outcomes, err := export.Run(t.Context(), export.Job{
		Godot: testkit.GodotPath(t), Project: project, Out: out,
		Scenes: []string{"res://torn.tscn", "art/erste Höhle.tscn", filepath.Join(project, "art", "erste Höhle.tscn")},
	})
	testkit.Must(t, err)
	if diff := cmp.Diff(before, snapshot(t, project)); diff != "" {
		t.Errorf("the project changed:\n%s", diff)
	}
	if _, err := os.Stat(os.Getenv("STARTED_MARK")); err == nil {
		t.Error("the game's autoload was started")
	}
	if len(outcomes) != 2 || !strings.Contains(outcomes[0].Error, "cannot load") || outcomes[1].Error != "" {
		t.Fatalf("want the torn scene refused and the other exported once, got %+v", outcomes)
	}
	cave, err := level.Load(filepath.Join(out, "erste Höhle"+level.Suffix), 0)
	testkit.Must(t, err)
	want := level.DefaultSettings(2)
	want.CollisionMask, want.BodyWidth, want.BodyHeight, want.BodyOffsetY = 4, 20, 30, -15
	want.Teleports = level.ToKnown
	got := []any{cave.Settings, cave.Mode, cave.Scene, cave.Walls[0].Path, cave.CountWalls(), cave.Spawns[0].ID,
		cave.Node("Coin").Classes[0], cave.Node("Coin").Values["worth"], cave.Bounds.Max.X}
	if diff := cmp.Diff([]any{want, level.Reported, "res://art/erste Höhle.tscn", "Mauer ü", 1, "PlayerSpawn", "Coin", int64(5), 1224.0}, got); diff != "" {
		t.Error(diff)
	}
	warnings := strings.Join(outcomes[1].Warnings, "\n")
	for _, named := range []string{"Player: a character", "Broken: its script res://broken.gd has an error"} {
		if !strings.Contains(warnings, named) {
			t.Errorf("no warning says %q:\n%s", named, warnings)
		}
	}
}

func TestMistakesNameTheirFix(t *testing.T) {
	answering := func(version string) string {
		path := filepath.Join(t.TempDir(), "godot")
		testkit.Must(t, os.WriteFile(path, []byte("#!/bin/sh\necho "+version+"\n"), 0o700))
		return path
	}
	for _, c := range []struct{ godot, project, scene, want string }{
		{answering("hello"), "testdata/plain", "cave.tscn", "does not answer --version"},
		{answering("4.10.stable"), "testdata/plain", "cave.tscn", "gave no result"},
		{"godot", "testdata", "cave.tscn", "point --project at"},
		{"godot", "testdata/plain", "res://pit.tscn", "has no scene res://pit.tscn"},
		{"godot", "testdata/plain", "../../export.go", "has no scene"},
	} {
		_, err := export.Run(t.Context(), export.Job{Godot: c.godot, Project: c.project, Out: t.TempDir(), Scenes: []string{c.scene}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

// BenchmarkMaze times the whole command, and then a server's load, on 500 × 500 tiles of which 40% are solid.
func BenchmarkMaze(b *testing.B) {
	project, out := b.TempDir(), b.TempDir()
	var fingerprint struct{ MS float64 }
	testkit.Godot{Script: "res://tests/levels/maze.gd", Args: []string{project}}.Run(b).Await("fingerprint", &fingerprint)
	testkit.Must(b, os.WriteFile(filepath.Join(project, "project.godot"), []byte("config_version=5\n"), 0o600))
	job := export.Job{Godot: testkit.GodotPath(b), Project: project, Out: out, Scenes: []string{"maze.tscn"}}
	file := filepath.Join(out, "maze"+level.Suffix)
	b.Run("export", func(b *testing.B) {
		for b.Loop() {
			_, err := export.Run(b.Context(), job)
			testkit.Must(b, err)
		}
		info, err := os.Stat(file)
		testkit.Must(b, err)
		b.ReportMetric(float64(info.Size()), "file-bytes")
		b.ReportMetric(fingerprint.MS, "fingerprint-ms")
	})
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			set, err := level.Open(level.Config{Dir: out})
			testkit.Must(b, err)
			if maze, ok := set.Get("maze"); !ok || maze.CountWalls() < 99_000 {
				b.Fatal("the maze did not load whole")
			}
		}
	})
}
