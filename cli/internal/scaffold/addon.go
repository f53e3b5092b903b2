package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	godotclient "github.com/tickhall/tickhall/godot-client"
)

// PreviousAddon is where an upgrade keeps the add-on that it replaced. Godot skips folders that start with a dot.
const PreviousAddon = "addons/.tickhall-previous"

// InstallAddon adds the add-on to a Godot project and enables it, or upgrades
// the one that is there. It reports whether it replaced one.
func InstallAddon(project string) (upgraded bool, err error) {
	settingsPath := filepath.Join(project, "project.godot")
	settings, err := os.ReadFile(settingsPath)
	if errors.Is(err, fs.ErrNotExist) {
		return false, fmt.Errorf("%s has no project.godot; name the folder of a Godot 4 project, or make one with \"tickhall new\"", project)
	} else if err != nil {
		return false, err
	}
	enabled, err := enablePlugin(string(settings))
	if err != nil {
		return false, fmt.Errorf("%s: %w", settingsPath, err)
	}
	if upgraded, err = placeAddon(project); err != nil || enabled == string(settings) {
		return upgraded, err
	}
	return upgraded, replaceFile(settingsPath, []byte(enabled))
}

// placeAddon builds the new folder beside the old one, so a failure leaves the old one whole.
func placeAddon(project string) (upgraded bool, err error) {
	target := filepath.Join(project, godotclient.AddonDir)
	installed, err := os.Lstat(target)
	if upgraded = err == nil; upgraded && !installed.IsDir() {
		return false, fmt.Errorf("%s is a link or a file; remove it, and install again", target)
	}
	addon, err := fs.Sub(godotclient.Files, godotclient.AddonDir)
	if err != nil {
		return false, err
	}
	draft, previous := filepath.Join(project, "addons", ".tickhall-new"), filepath.Join(project, PreviousAddon)
	defer os.RemoveAll(draft)
	if err := errors.Join(os.RemoveAll(draft), os.CopyFS(draft, addon)); err != nil {
		return false, err
	}
	if upgraded {
		if err := errors.Join(keepIDs(addon, target, draft), os.RemoveAll(previous)); err != nil {
			return false, err
		}
		if err := os.Rename(target, previous); err != nil {
			return false, err
		}
	}
	return upgraded, os.Rename(draft, target)
}

// keepIDs carries over the files in which Godot keeps each resource's id, since the game's scenes refer to those.
func keepIDs(addon fs.FS, from, to string) error {
	return fs.WalkDir(addon, ".", func(path string, _ fs.DirEntry, err error) error {
		for _, suffix := range []string{".uid", ".import"} {
			if content, missing := os.ReadFile(filepath.Join(from, path+suffix)); missing == nil {
				err = errors.Join(err, os.WriteFile(filepath.Join(to, path+suffix), content, 0o644))
			}
		}
		return err
	})
}

func replaceFile(path string, content []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft := path + ".tickhall-new"
	if err := os.WriteFile(draft, content, old.Mode().Perm()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
