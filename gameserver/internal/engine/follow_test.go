package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit"
)

// follow returns the rooms that are to restart.
func (f *fixture) follow(levels ...string) <-chan string {
	var scripted []Level
	for _, name := range levels {
		scripted = append(scripted, Level{Name: name, Scene: roomOf(name).Scene})
	}
	restarts := make(chan string, 16)
	ctx, stop := context.WithCancel(context.Background())
	var following sync.WaitGroup
	following.Go(func() { f.pool.Follow(ctx, func() []Level { return scripted }, func(room string) { restarts <- room }) })
	f.t.Cleanup(func() {
		stop()
		following.Wait()
	})
	return restarts
}

func (f *fixture) awaitSpare() (spare *Process) {
	f.t.Helper()
	testkit.Eventually(f.t, "a spare", func() bool {
		f.pool.mu.Lock()
		launched := f.pool.spare
		f.pool.mu.Unlock()
		if launched != nil {
			spare, _ = launched.await(f.t.Context())
		}
		return spare != nil
	})
	return spare
}

func saying(word string) string {
	return fmt.Sprintf("extends Node\n\nfunc greet() -> String:\n\treturn %q\n", word)
}

func TestASavedScriptRestartsItsRoomsUnlessItDoesNotParse(t *testing.T) {
	f := newFixture(t)
	f.addLevel("cave", saying("drip"))
	restarts := f.follow("town")
	spare := f.awaitSpare()
	town, cave := f.start("town"), f.start("cave")
	if town != spare {
		t.Error("the room did not get the spare")
	}

	f.write("town.gd", "extends Node\n\nfunc greet( -> String:\n")
	f.awaitLog("ERROR", "keep their old scripts", "res://town.gd:3 does not parse")
	checkCall(t, town, "greet", "hello")
	_, err := f.pool.Start(t.Context(), roomOf("town"))
	checkError(t, err, "res://town.gd:3 does not parse", "mend it")
	if len(restarts) > 0 {
		t.Fatalf("%s was restarted", <-restarts)
	}

	f.write("town.gd", saying("good day"))
	testkit.Eventually(t, "a restart", func() bool { return len(restarts) > 0 })
	checkCall(t, f.start("town"), "greet", "good day")
	checkCall(t, cave, "greet", "drip")
	if first := <-restarts; first != "town-1" || len(restarts) > 0 {
		t.Errorf("%s and %d more were restarted, want town-1 alone", first, len(restarts))
	}
}

func TestAFullPoolKeepsNoSpare(t *testing.T) {
	f := newFixture(t, func(config *Config) { config.MaxProcesses = 1 })
	room := f.start("town")
	if f.pool.keepSpare(); f.pool.spare != nil {
		t.Error("a full pool has a spare")
	}
	room.Close()
	if f.pool.keepSpare(); f.pool.spare == nil {
		t.Error("a pool with no room has no spare")
	}
}

func TestWhatKeepsARoomFromStartingNamesItsFix(t *testing.T) {
	old := filepath.Join(t.TempDir(), "godot")
	testkit.Must(t, os.WriteFile(old, []byte("#!/bin/sh\necho 4.4.1.stable.official\n"), 0o700))
	for name, c := range map[string]struct {
		config func(*Config)
		change func(*fixture)
		want   []string
	}{
		"no Godot":     {config: func(c *Config) { c.Godot = "no-such-godot" }, want: []string{"was not found", "install Godot 4.5", "GODOT"}},
		"an old Godot": {config: func(c *Config) { c.Godot = old }, want: []string{"4.4.1", "too old", "install Godot 4.5"}},
		"no game":      {config: func(c *Config) { c.Game = "" }, want: []string{"no game", "--game", "tickhall pack"}},
		"no project":   {config: func(c *Config) { c.Game = t.TempDir() }, want: []string{"neither a Godot project nor a pack", "--game"}},
		"no pack":      {config: func(c *Config) { c.Game = old }, want: []string{"is not a pack", "tickhall pack"}},
		"no add-on": {
			change: func(f *fixture) { testkit.Must(t, os.RemoveAll(filepath.Join(f.dir, "addons"))) },
			want:   []string{"no add-on", "tickhall addon"},
		},
		"another add-on": {
			change: func(f *fixture) { f.write("addons/tickhall/tickhall.gd", "extends Node\nconst VERSION := \"9.9.9\"\n") },
			want:   []string{"version 9.9.9", "tickhall addon"},
		},
		"no scene": {
			change: func(f *fixture) { testkit.Must(t, os.Remove(filepath.Join(f.dir, "town.tscn"))) },
			want:   []string{"has no res://town.tscn", "Export Tickhall Levels"},
		},
		"a broken autoload": {
			change: func(f *fixture) {
				f.write("project.godot", "config_version=5\n[autoload]\nGame=\"*res://game.gd\"\n")
				f.write("game.gd", "extends Node\nvar\n")
			},
			want: []string{"res://game.gd:2 does not parse"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, func(config *Config) {
				if c.config != nil {
					c.config(config)
				}
			})
			if c.change != nil {
				c.change(f)
			}
			f.follow("town")
			f.awaitLog(c.want...)
			_, err := f.pool.Start(t.Context(), roomOf("town"))
			checkError(t, err, c.want...)
			if lines := strings.Count(f.log.String(), "\n"); lines != 1 {
				t.Errorf("the log has %d lines, want one:\n%s", lines, f.log.String())
			}
		})
	}
}

func TestAProjectIsImportedOnlyWhenItMustBe(t *testing.T) {
	f := newFixture(t)
	f.write("prices.gd", "\ufeff@tool class_name Prices extends RefCounted\r\nconst POTION := 5\r\n")
	f.write("dot.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>`)
	f.addLevel("shop", "extends Node\n\nfunc greet() -> int:\n\treturn Prices.POTION * preload(\"dot.svg\").get_width()\n")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	checkCall(t, f.start("shop"), "greet", "15")

	project := game{path: f.dir}
	for _, step := range []struct{ file, text, want string }{
		{"town.gd", saying("no class here"), ""},
		{"dot.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>`, ""},
		{"dot.svg", `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="3"/>`, "res://dot.svg"},
		{"new.png", "", "res://new.png"},
		{"prices.gd", "class_name Prices\nconst POTION := 6\n", ""},
		{"prices.gd", "class_name Costs\n", "res://prices.gd"},
		{"moved.gd", "class_name Prices\n", "res://moved.gd"},
	} {
		f.write(step.file, step.text)
		if got := project.unimported([]string{"res://" + step.file}); got != step.want {
			t.Errorf("with %q in %s, %q needs an import, want %q", step.text, step.file, got, step.want)
		}
	}
}
