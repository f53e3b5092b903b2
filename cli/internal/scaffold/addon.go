package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	godotclient "github.com/tickhall/tickhall/godot-client"
)

// PreviousAddon is where an upgrade keeps the add-on that it replaced. Godot skips folders that start with a dot.
const PreviousAddon = "addons/.tickhall-previous"

// idSuffixes end the files in which Godot keeps each resource's id. A game's scenes refer to those ids.
var idSuffixes = []string{".uid", ".import"}

// Installation says what InstallAddon found.
type Installation struct {
	// Replaced is whether another add-on was there, which is now in PreviousAddon.
	Replaced bool
	// OutdatedGodot is the version of Godot that last saved the project, if the add-on needs a newer one.
	OutdatedGodot string
	// Renewed lists the files of server/hosting that were brought up to date, and Edited those that were left, since they are not as released.
	Renewed, Edited []string
}

// InstallAddon adds the add-on to a Godot project and enables it, or upgrades the one that is
// there. project is the folder of project.godot, or that file.
func InstallAddon(project string) (done Installation, err error) {
	if filepath.Base(project) == "project.godot" {
		project = filepath.Dir(project)
	}
	settingsPath := filepath.Join(project, "project.godot")
	content, err := os.ReadFile(settingsPath)
	if errors.Is(err, fs.ErrNotExist) {
		return done, fmt.Errorf("%s has no project.godot; name the folder of a Godot 4 project, or make one with \"tickhall new\"", project)
	} else if err != nil {
		return done, err
	}
	settings, err := enablePlugin(outline(string(content)), autoloadIDs(project))
	if err != nil {
		return done, fmt.Errorf("%s: %w", settingsPath, err)
	}
	done.OutdatedGodot = outdatedGodot(settings)
	if done.Replaced, err = placeAddon(project); err != nil {
		return done, err
	}
	if done.Renewed, done.Edited, err = renewHosting(project); err != nil || settings.text == string(content) {
		return done, err
	}
	return done, replaceFile(settingsPath, settings.text)
}

func autoloadIDs(project string) (ids []string) {
	for _, files := range []fs.FS{godotclient.Files, os.DirFS(filepath.Clean(project))} {
		if id, err := fs.ReadFile(files, godotclient.AddonDir+"/tickhall.gd.uid"); err == nil {
			ids = append(ids, string(bytes.TrimSpace(id)))
		}
	}
	return ids
}

// placeAddon builds the new folder beside the old one, so a failure leaves the old one whole.
func placeAddon(project string) (replaced bool, err error) {
	addon, err := fs.Sub(godotclient.Files, godotclient.AddonDir)
	if err != nil {
		return false, err
	}
	target := filepath.Join(project, godotclient.AddonDir)
	installed, err := os.Lstat(target)
	exists := err == nil
	if exists && !installed.IsDir() {
		return false, fmt.Errorf("%s is a link or a file; remove it, and install again", target)
	}
	// Installing twice must not push the copy that the first time kept out of PreviousAddon.
	if exists && covers(addon, os.DirFS(target)) && covers(os.DirFS(target), addon) {
		return false, nil
	}
	draft, previous := filepath.Join(project, "addons", ".tickhall-new"), filepath.Join(project, PreviousAddon)
	defer os.RemoveAll(draft)
	if err := errors.Join(os.RemoveAll(draft), os.CopyFS(draft, addon)); err != nil {
		return false, err
	}
	if !exists {
		return false, os.Rename(draft, target)
	}
	if err := errors.Join(keepIDs(addon, target, draft), os.RemoveAll(previous)); err != nil {
		return false, err
	}
	if err := os.Rename(target, previous); err != nil {
		return false, fmt.Errorf("%w; close the project in Godot, and install again", err)
	}
	if err := os.Rename(draft, target); err != nil {
		return false, errors.Join(err, os.Rename(previous, target))
	}
	return true, nil
}

// covers reports whether whole has each file of part, with the same content. Ids do not count.
func covers(whole, part fs.FS) bool {
	return fs.WalkDir(part, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains(idSuffixes, filepath.Ext(path)) {
			return err
		}
		wanted, err := fs.ReadFile(part, path)
		if found, missing := fs.ReadFile(whole, path); missing != nil || !bytes.Equal(found, wanted) {
			return fs.ErrNotExist
		}
		return err
	}) == nil
}

func keepIDs(addon fs.FS, from, to string) error {
	return fs.WalkDir(addon, ".", func(path string, _ fs.DirEntry, err error) error {
		for _, suffix := range idSuffixes {
			if content, missing := os.ReadFile(filepath.Join(from, path+suffix)); missing == nil {
				err = errors.Join(err, os.WriteFile(filepath.Join(to, path+suffix), content, 0o644))
			}
		}
		return err
	})
}

func replaceFile(path, content string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := os.Stat(path)
	if err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".tickhall-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(content)
	if err := errors.Join(err, draft.Sync(), draft.Close(), os.Chmod(draft.Name(), old.Mode().Perm())); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
