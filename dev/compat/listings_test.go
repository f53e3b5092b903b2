// Package compat_test holds the code to what earlier releases promised. See docs/reference/compatibility.md.
package compat_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/compat/internal/surface"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

var (
	record = flag.Bool("record", false, "write the listings, as make listings does")
	seal   = flag.Bool("seal", false, "release the listings and the fixtures of this version, as make seal does")
)

func TestListings(t *testing.T) {
	t.Parallel()
	source, err := surface.Load(testkit.Root())
	testkit.Must(t, err)
	addon := os.DirFS(testkit.Root("godot-client", "addons", "tickhall"))
	codes, err := source.Errors(addon)
	testkit.Must(t, err)
	var gdscript listing.Listing
	// In a test of its own, what Godot printed stays out of a listing's failure.
	if !t.Run("godot", func(t *testing.T) { gdscript = surface.GDScript(t, addon) }) {
		return
	}
	today := map[string]listing.Listing{
		"go": source.GoAPI(), "gdscript": gdscript, "commands": source.Commands(),
		"routes": source.Routes(), "errors": codes, "wire": source.Wire(),
	}
	hold := archive.Check
	if *record {
		hold = archive.Record
	}
	names := slices.Sorted(maps.Keys(today))
	for _, name := range names {
		if err := hold(name, today[name]); err != nil {
			t.Error(err)
		}
	}
	if *seal && !t.Failed() {
		testkit.Must(t, archive.KeepAddon(version.Number, addon))
		testkit.Must(t, archive.KeepExamples(version.Number, goExamples(t)))
		testkit.Must(t, archive.Release(version.Number, names))
	}
}
