// Package datadir makes the folder that --data names, which holds accounts and keys.
package datadir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Make creates dir for its owner alone. As that is often inside a project, it also tells git and
// Godot to pass over it. A folder that exists is left as it is, since it may hold the user's own files.
func Make(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600),
		os.WriteFile(filepath.Join(dir, ".gdignore"), nil, 0o600),
	)
}
