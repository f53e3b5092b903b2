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
func (a Archive) KeepAddon(version string, addon fs.FS) error {
	return a.keep("addons", version, addon)
}

// Addon returns the add-on's folder as a version released it.
func (a Archive) Addon(version string) (fs.FS, error) { return a.kept("addons", version) }

// KeepExamples is KeepAddon for the folder of example games.
func (a Archive) KeepExamples(version string, examples fs.FS) error {
	return a.keep("examples", version, examples)
}

// Examples returns the folder of example games as a version released it.
func (a Archive) Examples(version string) (fs.FS, error) { return a.kept("examples", version) }

// keep makes a zip, in which neither a rename across the repository nor a formatter can reach the files.
func (a Archive) keep(folder, version string, files fs.FS) error {
	if err := a.Set(version).checkOpen(); err != nil {
		return err
	}
	var zipped bytes.Buffer
	writer := zip.NewWriter(&zipped)
	if err := cmp.Or(writer.AddFS(files), writer.Close(), os.MkdirAll(filepath.Join(string(a), folder), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(a), folder, version+".zip"), zipped.Bytes(), 0o644)
}

func (a Archive) kept(folder, version string) (fs.FS, error) {
	zipped, err := os.ReadFile(filepath.Join(string(a), folder, version+".zip"))
	if err != nil {
		return nil, fmt.Errorf("%s/%s.zip is missing; restore it from git: %w", folder, version, err)
	}
	return zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
}
