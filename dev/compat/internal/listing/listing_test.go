package listing_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

func TestWhatBreaksALine(t *testing.T) {
	for _, c := range []struct {
		promised, today string
		broken          bool
	}{
		{"func A()", "func A()", false},
		{"func A()", "func A(int)", true},
		{"func A()", "", true},
		{"name takes up to 64", "name takes up to 128", false},
		{"name takes up to 64", "name takes up to 8", true},
		{"name takes up to 64", "other takes up to 128", true},
		{"const N = 64", "const N = 128", true},
	} {
		broken := listing.Of(c.promised, "kept").BrokenBy(listing.Of("new", c.today, "kept"))
		if slices.Equal(broken, listing.Of(c.promised)) != c.broken || len(broken) > 1 {
			t.Errorf("%q against %q broke %q", c.promised, c.today, broken)
		}
	}
}

func TestAFileSavedOnWindowsReadsTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "go.txt")
	if err := os.WriteFile(path, []byte("\uFEFFb\r\n\r\na\r\nb"), 0o600); err != nil {
		t.Fatal(err)
	}
	if read, err := listing.Read(path); err != nil || !slices.Equal(read, listing.Listing{"a", "b"}) {
		t.Errorf("got %q, %v", read, err)
	}
}
