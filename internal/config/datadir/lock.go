package datadir

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Lock keeps dir for one server, until unlock or the end of the process. Holder says who that is, to the next that asks.
func Lock(dir, holder string) (unlock func() error, err error) {
	// The name has a file of its own, since Windows lets nobody read a locked one.
	lock, holderFile := flock.New(filepath.Join(dir, "serve.lock")), filepath.Join(dir, "serve.holder")
	locked := false
	if err = Make(dir); err == nil {
		locked, err = lock.TryLock()
	}
	if locked {
		err = os.WriteFile(holderFile, []byte(holder), 0o600)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write into the data folder; mend that, or choose another with --data: %w", err), lock.Unlock())
	}
	if !locked {
		other, _ := os.ReadFile(holderFile) // It may not be written yet.
		return nil, fmt.Errorf("the data folder %s is in use by %s; stop that first, or give this one another folder with --data",
			dir, cmp.Or(string(other), "another tickhall serve"))
	}
	return lock.Unlock, nil
}
