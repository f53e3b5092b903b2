package scaffold

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

const hostingDir = "server/hosting/"

// releasedHosting has the digest of each form that a release gave to the script and the units. A file that has another was edited.
var releasedHosting = map[string][]string{
	"tickhall-backup.service": {"eb6816f3e59ff473"},
	"tickhall-backup.timer":   {"896383f510ce5c2e"},
	"tickhall-host":           {"5dd20b4500827551", "d882fb4dda01c6b1"},
	"tickhall.service":        {"a86fad3beed23fe1", "d26dea42b4090595"},
}

func digest(content []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:8])
}

// renewHosting upgrades the files that run a game on its server, which must suit the program. Beside an edited one, it writes NAME.new.
func renewHosting(project string) (renewed, edited []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(releasedHosting)) {
		path := filepath.Join(project, hostingDir, name)
		found, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			continue
		}
		wanted, missing := templates.ReadFile("templates/common/" + hostingDir + name)
		if err = errors.Join(err, missing); err != nil {
			return nil, nil, err
		}
		switch {
		case digest(found) == digest(wanted):
		case slices.Contains(releasedHosting[name], digest(found)):
			renewed, err = append(renewed, hostingDir+name), replaceFile(path, string(wanted))
		default:
			edited, err = append(edited, hostingDir+name), os.WriteFile(path+".new", wanted, 0o644)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return renewed, edited, nil
}
