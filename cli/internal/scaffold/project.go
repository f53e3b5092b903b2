// Package scaffold writes Godot projects: a new game from a template, or the
// add-on into one that exists.
//
//	err := scaffold.New(scaffold.Project{Dir: "my game", Template: "top_down"})
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	godotclient "github.com/tickhall/tickhall/godot-client"
)

// A file named NAME.tmpl is filled in with the Project, and written as NAME.
//
//go:embed all:templates
var templates embed.FS

// Project is a game to make.
type Project struct {
	Dir string
	// Template names a folder of templates.
	Template string
	// Source, unless empty, adds a Go module whose Tickhall is there. A relative path starts at the module.
	Source string
}

// Name is the game's name, which is its folder's.
func (p Project) Name() string {
	if full, err := filepath.Abs(p.Dir); err == nil {
		return filepath.Base(full)
	}
	return filepath.Base(p.Dir)
}

// New writes a project. If any of its files exists, it writes nothing.
func New(project Project) error {
	files, err := project.files()
	if err != nil {
		return err
	}
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range append([]string{"project.godot", godotclient.AddonDir}, paths...) {
		full := filepath.Join(project.Dir, path)
		if _, err := os.Lstat(full); err == nil {
			return fmt.Errorf("%s exists, so nothing was written; name a new folder, or use \"tickhall addon install\" on a project that exists", full)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, path := range paths {
		full := filepath.Join(project.Dir, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(full), 0o755), os.WriteFile(full, files[path], 0o644)); err != nil {
			return err
		}
	}
	_, err = InstallAddon(project.Dir)
	return err
}

func (p Project) files() (map[string][]byte, error) {
	layers := []string{"common", p.Template}
	if p.Source != "" {
		layers = append(layers, "go")
	}
	files := map[string][]byte{}
	for _, layer := range layers {
		root := "templates/" + layer
		err := fs.WalkDir(templates, root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[strings.TrimSuffix(strings.TrimPrefix(path, root+"/"), ".tmpl")], err = p.render(path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (p Project) render(path string) ([]byte, error) {
	content, err := templates.ReadFile(path)
	if err != nil || !strings.HasSuffix(path, ".tmpl") {
		return content, err
	}
	parsed, err := template.New(path).Funcs(template.FuncMap{"godotString": godotString, "goString": strconv.Quote}).Parse(string(content))
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, p)
	return filled.Bytes(), err
}

func godotString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ").Replace(text) + `"`
}
