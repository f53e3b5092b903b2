// Package shell reads and writes paths as a user types them at a prompt.
//
//	fmt.Println("cd", shell.Quote(dir, runtime.GOOS))
package shell

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var needsNoQuotes = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

// Quote returns path as one argument for the shells of a system, which is a value of GOOS.
func Quote(path, system string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case needsNoQuotes.MatchString(path):
		return path
	case system == "windows" && !strings.ContainsAny(path, "$`"), !strings.ContainsAny(path, "$`\"\\!"):
		return `"` + path + `"`
	case system == "windows": // Only PowerShell gives those two a meaning.
		return "'" + strings.ReplaceAll(path, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// ExpandHome replaces a leading ~/, which shells leave as it is in quotes, after = and on Windows.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if rest, found := strings.CutPrefix(filepath.ToSlash(path), "~/"); found && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
