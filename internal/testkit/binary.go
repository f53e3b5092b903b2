package testkit

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// Binary returns the path of the tickhall command, built from the working tree.
func Binary(tb testing.TB) string {
	tb.Helper()
	return Build(tb, Root("cmd", "tickhall"))
}

// builds holds, for each main package's folder, a function that builds it once.
var builds sync.Map

// Build builds the main package in a folder, and returns the program's path: build/ and the folder's name.
func Build(tb testing.TB, dir string) string {
	tb.Helper()
	path := Root("build", filepath.Base(dir))
	once, _ := builds.LoadOrStore(dir, sync.OnceValue(func() error {
		dependOn(Root())
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			return err
		}
		// Go links again only if the file is stale; the lock keeps packages from doing so at once.
		// Debug information would take most of the linker's time, and a stack trace does not need it.
		_, err := output("flock", path+".lock", "go", "-C", dir, "build", "-ldflags=-s -w", "-o", path, ".")
		return err
	}))
	Must(tb, once.(func() error)())
	return path
}

// dependOn lists every folder under dir. go test notes what a test reads, so it will not reuse a
// cached result after a change to a file that only a child process opens.
func dependOn(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != dir && (entry.Name()[0] == '.' || path == Root("build")) {
			return fs.SkipDir
		}
		return nil
	})
}
