package godot

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// UsualName is the engine's name when the user has given none.
const UsualName = "godot"

var editorPath = regexp.MustCompile(`(?m)^executable_path=(".*")`)

// ForProject returns name, unless that is the usual one and is not on the PATH, as it seldom is on
// Windows and macOS. It then returns the editor that last opened the project, if one has.
func ForProject(name, project string) string {
	if _, err := exec.LookPath(name); err == nil || name != UsualName {
		return name
	}
	metadata, _ := os.ReadFile(filepath.Join(project, ".godot", "editor", "project_metadata.cfg")) // With none, nothing matches.
	if found := editorPath.FindSubmatch(metadata); found != nil {
		if path, err := strconv.Unquote(string(found[1])); err == nil {
			return path
		}
	}
	return name
}
