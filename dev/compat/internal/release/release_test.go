package release_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/release"
)

func want(t *testing.T, err error, parts ...string) {
	t.Helper()
	if (err == nil) != (len(parts) == 0) {
		t.Fatalf("got %v, want %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("%v\nlacks %q", err, part)
		}
	}
}

func makeFixture(t *testing.T, set release.Set, content string, succeeds bool) error {
	draft := release.Set(t.TempDir())
	return set.Replace(draft, func() bool { return os.WriteFile(draft.Path("save"), []byte(content), 0o600) == nil && succeeds })
}

func ship(t *testing.T, archive release.Archive, version string, lines ...string) {
	want(t, archive.Record("go", listing.Of(lines...)))
	want(t, makeFixture(t, archive.Set(version), version, true))
	want(t, archive.Release(version, []string{"go"}))
}

func TestAnUnreleasedChangeFailsUntilItIsRecorded(t *testing.T) {
	archive := release.Archive(t.TempDir())
	ship(t, archive, "0.1.0", "func A()")
	for _, c := range []struct {
		today listing.Listing
		shown string
	}{{listing.Of("func A()", "func B()"), "+ func B()"}, {listing.Of("func A()"), "- func B()"}} {
		want(t, archive.Check("go", c.today), c.shown, "make listings")
		want(t, archive.Record("go", c.today))
		want(t, archive.Check("go", c.today))
	}
}

func TestALineOfAnyReleaseCannotBeDropped(t *testing.T) {
	archive := release.Archive(t.TempDir())
	ship(t, archive, "0.1.0", "func A()")
	ship(t, archive, "0.2.0", "func A()", "func B()")
	if own, _ := listing.Read(archive.Set("0.2.0").Path("listings", "go.txt")); !slices.Equal(own, listing.Of("func B()")) {
		t.Errorf("0.2.0 holds %q", own)
	}
	want(t, archive.Check("go", listing.Of("func A()")), "breaks", "- func B()")
	changed := listing.Of("func A(int)", "func B()")
	want(t, archive.Record("go", changed), "breaks", "- func A()", "+ func A(int)")
	want(t, archive.Check("go", listing.Of("func A()", "func B()")))

	want(t, changed.Write(string(archive)+"/listings/go.txt"))
	want(t, archive.Check("go", changed), "breaks", "- func A()")
}

func TestAReleasedSetStaysAsItIs(t *testing.T) {
	archive := release.Archive(t.TempDir())
	set := archive.Set("0.1.0")
	want(t, archive.Release("0.1.0", nil), "make fixtures")
	want(t, makeFixture(t, set, "first", true))
	want(t, makeFixture(t, set, "second", true))
	want(t, makeFixture(t, set, "half", false), "not made")
	want(t, archive.Release("0.1.0", nil))
	want(t, makeFixture(t, set, "third", true), "is released")
	want(t, archive.Release("0.1.0", nil), "is released")
	if kept, _ := os.ReadFile(set.Path("save")); string(kept) != "second" {
		t.Errorf("the set holds %q", kept)
	}
	want(t, set.CheckSeal())
	want(t, os.WriteFile(set.Path("save"), []byte("edited"), 0o600))
	want(t, set.CheckSeal(), "restore it", "save")
}

func TestAReleasedAddonStaysAsItIs(t *testing.T) {
	archive := release.Archive(t.TempDir())
	_, err := archive.Addon("0.1.0")
	want(t, err, "restore it")
	want(t, archive.KeepAddon("0.1.0", fstest.MapFS{"play/clock.gd": {Data: []byte("released")}}))
	ship(t, archive, "0.1.0", "func A()")
	want(t, archive.KeepAddon("0.1.0", fstest.MapFS{}), "is released")
	addon, err := archive.Addon("0.1.0")
	want(t, err)
	if kept, err := fs.ReadFile(addon, "play/clock.gd"); string(kept) != "released" {
		t.Errorf("the add-on holds %q (%v)", kept, err)
	}
}
