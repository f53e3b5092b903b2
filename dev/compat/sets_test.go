package compat_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

var archive = release.Archive(testkit.Root("dev", "compat"))

// eachSet runs test on the fixtures of every version.
func eachSet(t *testing.T, test func(t *testing.T, set release.Set)) {
	if len(archive.Sets()) == 0 {
		t.Fatal("dev/compat/releases is empty; run `make fixtures`")
	}
	for _, set := range archive.Sets() {
		t.Run(set.Version(), func(t *testing.T) { test(t, set) })
	}
}

// isFirst tells the set from before room scripts, characters and all that players do together.
func isFirst(set release.Set) bool { return set.Version() == "0.1.0" }

func TestReleasedFilesAreUntouched(t *testing.T) {
	eachSet(t, func(t *testing.T, set release.Set) {
		testkit.Must(t, set.CheckSeal())
		if !set.IsReleased() && set.Version() != version.Number {
			t.Errorf("%s has no seal, so nothing holds its listings; restore SHA256SUMS from git, or remove a set that was never released", set.Version())
		}
	})
}

// namesIn returns what stands before suffix in the names of a folder's files.
func namesIn(t *testing.T, dir, suffix string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	testkit.Must(t, err)
	for _, entry := range entries {
		if name, found := strings.CutSuffix(entry.Name(), suffix); found {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		t.Fatalf("%s has no *%s", dir, suffix)
	}
	return names
}

// wantAll fails unless each line that a release wrote into a file is among today's.
func wantAll(t *testing.T, path string, lines []string) {
	t.Helper()
	then, err := listing.Read(path)
	testkit.Must(t, err)
	now := listing.Of(lines...)
	if missing := then.Without(now); len(missing) > 0 || len(then) == 0 {
		instead := now.Without(then)
		t.Errorf("these lines of %s no longer hold:\n%s%s", path, missing[:min(len(missing), 20)].Marked("-"), instead[:min(len(instead), 20)].Marked("+"))
	}
}
