// Package release keeps what each release promised: its lines of the listings, and its fixtures.
//
//	listings/NAME.txt                  today's surface
//	addons/VERSION.zip                 the add-on as it was released
//	examples/VERSION.zip               its example games in Go
//	releases/VERSION/                  that version's fixtures
//	releases/VERSION/listings/NAME.txt the lines that it was the first to have
//	releases/VERSION/SHA256SUMS        the seal, which marks it as released
package release

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

// Archive is the folder that holds listings/ and releases/.
type Archive string

// Sets returns every version's set, released or not.
func (a Archive) Sets() (sets []Set) {
	entries, _ := os.ReadDir(filepath.Join(string(a), "releases")) // No folder means no sets.
	for _, entry := range entries {
		if entry.IsDir() {
			sets = append(sets, a.Set(entry.Name()))
		}
	}
	return sets
}

// Set returns a version's set, which need not exist.
func (a Archive) Set(version string) Set { return Set(filepath.Join(string(a), "releases", version)) }

// Check fails if today's surface breaks a released line, or differs from its recorded listing.
func (a Archive) Check(name string, today listing.Listing) error {
	recorded, err := listing.Read(listingIn(string(a), name))
	if err == nil {
		err = a.checkReleased(name, today, recorded)
	}
	if err != nil {
		return err
	}
	if gone, added := recorded.Without(today), today.Without(recorded); len(gone)+len(added) > 0 {
		return fmt.Errorf("the code differs from dev/compat/listings/%s.txt:\n%s%s"+
			"No release is broken. If all of this is meant to be public for good, run `make listings` and commit the result",
			name, gone.Marked("-"), added.Marked("+"))
	}
	return nil
}

// Record writes today's listing, unless that would drop a released line.
func (a Archive) Record(name string, today listing.Listing) error {
	path := listingIn(string(a), name)
	recorded, err := listing.Read(path)
	if err == nil {
		err = a.checkReleased(name, today, recorded)
	}
	if err != nil {
		return err
	}
	return today.Write(path)
}

func (a Archive) checkReleased(name string, today, recorded listing.Listing) error {
	released, err := a.released(name)
	if err != nil {
		return err
	}
	if broken := released.BrokenBy(today); len(broken) > 0 {
		return fmt.Errorf("this breaks programs that were written against a release (dev/compat/listings/%s.txt):\n%s%s"+
			"Bring back each line with a -, and add the new form beside it under another name. See docs/reference/compatibility.md",
			name, broken.Marked("-"), today.Without(recorded).Marked("+"))
	}
	return nil
}

func (a Archive) released(name string) (listing.Listing, error) {
	var all []string
	for _, set := range a.Sets() {
		if set.IsReleased() {
			lines, err := listing.Read(listingIn(string(set), name))
			if err != nil {
				return nil, err
			}
			all = append(all, lines...)
		}
	}
	return listing.Of(all...), nil
}

// Release promises the recorded listings as of a version, and seals its set.
func (a Archive) Release(version string, names []string) error {
	set := a.Set(version)
	if err := set.checkOpen(); err != nil {
		return err
	}
	if _, err := os.Stat(string(set)); err != nil {
		return fmt.Errorf("%s has no fixtures; run `make fixtures`", version)
	}
	for _, name := range names {
		recorded, err := listing.Read(listingIn(string(a), name))
		if err != nil {
			return err
		}
		released, err := a.released(name)
		if err != nil {
			return err
		}
		if fresh := recorded.Without(released); len(fresh) > 0 {
			if err := fresh.Write(listingIn(string(set), name)); err != nil {
				return err
			}
		}
	}
	return set.seal()
}

func listingIn(dir, name string) string { return filepath.Join(dir, "listings", name+".txt") }
