package godot

import (
	"os"
	"regexp"
	"slices"
)

// passedOn matches the variables that a program needs in order to start, and a game's own,
// which begin with GAME_. Any other might hold a secret.
var passedOn = regexp.MustCompile(`(?i)^(PATH|HOME|USER|TMPDIR|TZ|LANG|LC_\w+|XDG_\w+|LD_LIBRARY_PATH|GLIBC_TUNABLES|DYLD_\w+|DOTNET_ROOT|` +
	`SYSTEMROOT|SYSTEMDRIVE|WINDIR|APPDATA|LOCALAPPDATA|USERPROFILE|PROGRAMFILES|PROGRAMDATA|TEMP|TMP|GAME_\w+)=`)

func environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !passedOn.MatchString(variable) })
	return append(kept, "GODOT_SILENCE_ROOT_WARNING=1")
}
