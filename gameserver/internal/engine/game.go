package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	projectFile = "project.godot"
	packFix     = `make the pack again with "tickhall pack"`
)

// game is a Godot project's folder, or a pack that was made from one.
type game struct {
	path   string
	isPack bool
}

func findGame(path string) (game, error) {
	const fix = `start the server in the Godot project's folder, or give --game that folder or a pack from "tickhall pack"`
	if path == "" {
		return game{}, errors.New("the server has no game to run its scripts from; " + fix)
	}
	if filepath.Base(path) == projectFile {
		path = filepath.Dir(path)
	}
	absolute, err := filepath.Abs(path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(absolute)
	}
	if err == nil && info.IsDir() {
		_, err = os.Stat(filepath.Join(absolute, projectFile))
	}
	if errors.Is(err, fs.ErrNotExist) && hasPackName(path) {
		return game{}, fmt.Errorf("a level has scripts, and there is no game at %s to run them from; %s", path, fix)
	}
	if err != nil {
		return game{}, fmt.Errorf("%s is neither a Godot project nor a pack (%w); %s", path, err, fix)
	}
	found := game{path: absolute, isPack: !info.IsDir()}
	if found.isPack && (!hasPackName(path) || !beginsAsPack(absolute)) {
		return game{}, fmt.Errorf("%s is not a pack, or cannot be read; %s", path, fix)
	}
	if _, err := os.Stat(found.file(entryScript)); !found.isPack && err != nil {
		return game{}, fmt.Errorf("%s has no add-on that can run rooms; %s", found, found.addonFix())
	}
	return found, nil
}

func hasPackName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".pck") }

func beginsAsPack(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [4]byte
	_, _ = file.Read(magic[:]) // A short file leaves zeros.
	return string(magic[:]) == "GDPC"
}

func (g game) String() string {
	if g.isPack {
		return "the pack " + g.path
	}
	return "the project " + g.path
}

// file returns where a project has the resource at a res:// path.
func (g game) file(resource string) string {
	return filepath.Join(g.path, filepath.FromSlash(strings.TrimPrefix(resource, "res://")))
}

func (g game) flags() []string {
	if g.isPack {
		return []string{"--path", filepath.Dir(g.path), "--main-pack", g.path}
	}
	// Otherwise each room would push one of the game's own logs out of user://.
	return []string{"--path", g.path, "--log-file", g.file(".godot/tickhall-room.log")}
}

// levelFix says how to make a level's file and the game agree.
func (g game) levelFix() string {
	fix := "choose Project > Tools > Export Tickhall Levels in the editor"
	if g.isPack {
		fix += ", " + packFix + ", and give the server both"
	}
	return fix
}

func (g game) addonFix() string {
	fix := `run "tickhall addon install" in the project's folder`
	if g.isPack {
		fix += ", and " + packFix
	}
	return fix
}
