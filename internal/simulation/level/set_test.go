package level_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/simulation/level"
)

func open(tb testing.TB, dir string) (*level.Set, *bytes.Buffer) {
	tb.Helper()
	var log bytes.Buffer
	set, err := level.Open(level.Config{Dir: dir, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		tb.Fatal(err)
	}
	return set, &log
}

func TestASetFollowsItsFolderAndKeepsTheLastGoodFile(t *testing.T) {
	clean := golden(t, "cave")
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		set, log := open(t, dir)
		go set.Watch(t.Context())
		capacity := func() int {
			time.Sleep(3 * time.Second)
			synctest.Wait()
			if cave, ok := set.Get("cave"); ok {
				return cave.Settings.Capacity
			}
			return 0
		}
		path := write(t, dir, "cave", clean)
		equal(t, "a new file", capacity(), 8)
		write(t, dir, "cave", edit(t, clean, `"capacity": 8`, `"capacity": 9`))
		equal(t, "a changed file", capacity(), 9)
		write(t, dir, "cave", clean[:100])
		equal(t, "a broken file", capacity(), 9)
		equal(t, "reports of it", strings.Count(log.String(), "cave.level.json: the file is truncated"), 1)
		write(t, dir, "cave", clean)
		equal(t, "a mended file", capacity(), 8)
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
		equal(t, "a removed file", capacity(), 0)
	})
}

func TestALevelThatDidNotChangeKeepsItsPointer(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "cave", golden(t, "cave"))
	set, _ := open(t, dir)
	before := set.All()
	write(t, dir, "cave", "\uFEFF"+golden(t, "cave"))
	if err := set.Reload(); err != nil {
		t.Fatal(err)
	}
	if len(before) != 3 || !slices.Equal(before, set.All()) {
		t.Error("a reload replaced a level that is the same")
	}
}

func TestAFileMayReplaceTheLobbyButNotTheRelay(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"lobby", "relay", "._lobby"} {
		write(t, dir, name, golden(t, "cave"))
	}
	write(t, dir, "broken", "{")
	set, log := open(t, dir)
	var listed []string
	for _, each := range set.All() {
		listed = append(listed, each.Name+" "+string(each.Mode))
	}
	equal(t, "levels", listed, []string{"lobby platformer", "relay relay"})
	equal(t, "refusals", strings.Count(log.String(), "level file refused"), 2)
}

func TestAMissingFolderIsRefused(t *testing.T) {
	_, err := level.Open(level.Config{Dir: filepath.Join(t.TempDir(), "gone")})
	if err == nil || !strings.Contains(err.Error(), "gone") || !strings.Contains(err.Error(), "--levels") {
		t.Errorf("got %v, want the folder and the flag", err)
	}
}
