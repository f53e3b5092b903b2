package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

type keysCommand struct {
	Dir          string `arg:"" help:"Folder to write into."`
	DatabaseHost string `placeholder:"HOST:PORT" help:"Also write database-url, for the user and database tickhall on this Postgres."`
	Shared       bool   `help:"Let every user read the files, for a volume that containers share."`
}

func (keysCommand) Help() string {
	return `Writes gateway-key, gameserver-key, host-key and database-password. A file that exists is kept.

Example:

  tickhall keys secrets
  TICKHALL_GATEWAY_KEY_FILE=secrets/gateway-key tickhall gateway`
}

func (c keysCommand) Run(run *invocation) error {
	for _, name := range []string{"gateway-key", "gameserver-key", "host-key", "database-password"} {
		if err := c.write(run, name, newKey()); err != nil {
			return err
		}
	}
	if c.DatabaseHost == "" {
		return nil
	}
	password, err := readSecret(filepath.Join(c.Dir, "database-password"))
	if err != nil {
		return err
	}
	address := url.URL{
		Scheme: "postgres", User: url.UserPassword("tickhall", password),
		Host: c.DatabaseHost, Path: "tickhall", RawQuery: "sslmode=disable",
	}
	return c.write(run, "database-url", address.String())
}

func (c keysCommand) write(run *invocation, name, secret string) error {
	path := filepath.Join(c.Dir, name)
	wrote, err := keepSecret(path, secret, c.Shared)
	switch {
	case err != nil:
	case wrote:
		fmt.Fprintln(run.Stdout, "wrote", path)
	default:
		fmt.Fprintln(run.Stdout, "kept", path)
	}
	return err
}

// keepSecret writes a secret unless its file exists. It links a finished file
// into place, so that neither a crash nor a second run at the same time leaves
// half a secret or replaces one.
func keepSecret(path, secret string, shared bool) (wrote bool, err error) {
	if _, err := os.Stat(path); err == nil {
		return false, nil
	}
	folderMode := fs.FileMode(0o700)
	if shared {
		folderMode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return false, err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".secret")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.WriteString(secret)
	if shared {
		err = errors.Join(err, draft.Chmod(0o644))
	}
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return false, err
	}
	switch err := os.Link(draft.Name(), path); {
	case errors.Is(err, fs.ErrExist):
		return false, nil
	case err != nil:
		return true, os.Rename(draft.Name(), path) // Some file systems have no links.
	default:
		return true, nil
	}
}

// newKey returns 256 random bits as text.
func newKey() string { return rand.Text() + rand.Text() }
