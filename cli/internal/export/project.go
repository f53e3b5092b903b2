package export

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// checkProject returns the absolute folder of a Godot 4 project.
func checkProject(dir string) (string, error) {
	if filepath.Base(dir) == "project.godot" {
		dir = filepath.Dir(dir)
	}
	settings, err := os.ReadFile(filepath.Join(dir, "project.godot"))
	if err != nil {
		return "", fmt.Errorf("%s is not a Godot project; point --project at the folder of project.godot: %w", dir, err)
	}
	if bytes.Contains(settings, []byte("config_version=4")) {
		return "", fmt.Errorf("%s is a Godot 3 project; open it in Godot 4 to convert it", dir)
	}
	return filepath.Abs(dir)
}

// resourcePath finds a scene by its res:// path, or its path from the project
// or from the working folder.
func resourcePath(project, scene string) (string, error) {
	inside, isResource := strings.CutPrefix(scene, "res://")
	candidates := []string{filepath.Join(project, filepath.FromSlash(inside))}
	if absolute, err := filepath.Abs(scene); err == nil && !isResource {
		candidates = append(candidates, absolute)
	}
	for _, candidate := range candidates {
		relative, err := filepath.Rel(project, candidate)
		if info, statErr := os.Stat(candidate); err == nil && statErr == nil && !info.IsDir() && filepath.IsLocal(relative) {
			return "res://" + filepath.ToSlash(relative), nil
		}
	}
	return "", fmt.Errorf("the project %s has no scene %s; name one as the editor does, such as res://levels/cave.tscn", project, scene)
}

// copyFolder copies what Godot can see of a project. Links are followed, since
// an import would write through them. It enters no folder that is in skip.
func copyFolder(from, to string, skip []fs.FileInfo) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		info, err := os.Stat(source)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
		case info.Mode().IsRegular():
			err = copyFile(source, target, info)
		case info.IsDir() && (name == ".godot" || name[0] != '.') &&
			!slices.ContainsFunc(skip, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			err = copyFolder(source, target, append(skip, info))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copyFile keeps the file's time, so that Godot trusts what it imported before.
func copyFile(from, to string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY|os.O_TRUNC, info.Mode().Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
