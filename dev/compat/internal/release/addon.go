package release

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// KeepAddon stores the add-on's folder as that of a version, unless the version is released.
// In a zip, neither a rename across the repository nor a formatter can reach it.
func (a Archive) KeepAddon(version string, addon fs.FS) error {
	if err := a.Set(version).checkOpen(); err != nil {
		return err
	}
	var zipped bytes.Buffer
	writer := zip.NewWriter(&zipped)
	if err := cmp.Or(writer.AddFS(addon), writer.Close(), os.MkdirAll(filepath.Dir(a.addonPath(version)), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(a.addonPath(version), zipped.Bytes(), 0o644)
}

// Addon returns the add-on's folder as a version released it.
func (a Archive) Addon(version string) (fs.FS, error) {
	zipped, err := os.ReadFile(a.addonPath(version))
	if err != nil {
		return nil, fmt.Errorf("the add-on of %s is missing; restore it from git: %w", version, err)
	}
	return zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
}

func (a Archive) addonPath(version string) string {
	return filepath.Join(string(a), "addons", version+".zip")
}
