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
	path, err := buildBinary()
	Must(tb, err)
	return path
}

var buildBinary = sync.OnceValues(func() (string, error) {
	dependOn(Root())
	path := Root("build", "tickhall")
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return "", err
	}
	// Go links again only if the file is stale; the lock keeps packages from doing so at once.
	_, err := output("flock", path+".lock", "go", "build", "-o", path, "./cmd/tickhall")
	return path, err
})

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
