package release

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
)

const sealName = "SHA256SUMS"

// Set is the folder of one version.
type Set string

// Version returns the version that made the set.
func (s Set) Version() string { return filepath.Base(string(s)) }

// Path returns the path of something in the set.
func (s Set) Path(elements ...string) string {
	return filepath.Join(string(s), filepath.Join(elements...))
}

// IsReleased reports whether the set is sealed.
func (s Set) IsReleased() bool {
	_, err := os.Stat(s.Path(sealName))
	return err == nil
}

// Replace makes the set anew from what fill writes into a draft. It refuses a
// released set, and leaves the old one as it is unless fill reports success.
func (s Set) Replace(draft Set, fill func() bool) error {
	if err := s.checkOpen(); err != nil {
		return err
	}
	if !fill() {
		return fmt.Errorf("the fixtures of %s were not made", s.Version())
	}
	if err := os.RemoveAll(string(s)); err != nil {
		return err
	}
	return os.CopyFS(string(s), os.DirFS(string(draft)))
}

// CheckSeal fails if a file of a released set was changed, as a rename across the repository would.
func (s Set) CheckSeal() error {
	sealed, err := listing.Read(s.Path(sealName))
	if err != nil || !s.IsReleased() {
		return err
	}
	found, err := s.sums()
	if err != nil {
		return err
	}
	if gone, added := sealed.Without(found), found.Without(sealed); len(gone)+len(added) > 0 {
		return fmt.Errorf("dev/compat/releases/%s stands for what users have, so it cannot change; restore it from git:\n%s%s",
			s.Version(), gone.Marked("-"), added.Marked("+"))
	}
	return nil
}

func (s Set) checkOpen() error {
	if s.IsReleased() {
		return fmt.Errorf("%s is released, so dev/compat/releases/%[1]s stays as it is; raise the number in internal/config/version first", s.Version())
	}
	return nil
}

func (s Set) seal() error {
	sums, err := s.sums()
	if err != nil {
		return err
	}
	return sums.Write(s.Path(sealName))
}

func (s Set) sums() (listing.Listing, error) {
	var lines []string
	files := os.DirFS(string(s))
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == sealName || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		content, err := fs.ReadFile(files, path)
		lines = append(lines, fmt.Sprintf("%x  %s", sha256.Sum256(content), path))
		return err
	})
	return listing.Of(lines...), err
}
