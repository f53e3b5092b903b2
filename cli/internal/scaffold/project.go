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

// LevelFile names the first of the template's level files.
func (p Project) LevelFile() (string, error) {
	levels, err := templates.ReadDir("templates/" + p.Template + "/levels")
	if err != nil {
		return "", err
	}
	return levels[0].Name(), nil
}

// New writes a project. If any of its files exists, it writes nothing.
func New(project Project) error {
	files, err := project.files()
	if err != nil {
		return err
	}
	if err := project.checkUnused(slices.Sorted(maps.Keys(files))); err != nil {
		return err
	}
	for path, content := range files {
		if err := createFile(filepath.Join(project.Dir, path), content); err != nil {
			return err
		}
	}
	_, err = InstallAddon(project.Dir)
	return err
}

// checkUnused names all that is in the way of paths, and of what later steps write.
func (p Project) checkUnused(paths []string) error {
	paths = append(paths, godotclient.AddonDir)
	if p.Source != "" {
		paths = append(paths, "server/go.sum")
	}
	if p.Source == clonedSource {
		paths = append(paths, "server/"+clonedSource)
	}
	var taken []string
	for _, path := range paths {
		if obstacle := obstacleTo(filepath.Join(p.Dir, path)); obstacle != "" && !slices.Contains(taken, obstacle) {
			taken = append(taken, obstacle)
		}
	}
	switch settings := filepath.Join(p.Dir, "project.godot"); {
	case slices.Contains(taken, settings):
		return fmt.Errorf("%s exists, so nothing was written; name a new folder, or use \"tickhall addon install\" on that project", settings)
	case len(taken) == 1:
		return fmt.Errorf("%s exists, so nothing was written; move it away, or name a new folder", taken[0])
	case len(taken) > 1:
		return fmt.Errorf("%s exist, so nothing was written; move them away, or name a new folder", strings.Join(taken, " and "))
	}
	return nil
}

// obstacleTo returns path if it exists, or else a file that stands where path needs a folder, or "".
func obstacleTo(path string) string {
	for at := path; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(at); err != nil {
			continue
		}
		if found, err := os.Stat(at); at != path && err == nil && found.IsDir() {
			return ""
		}
		return at
	}
	return ""
}

func createFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// sharedLayers holds what each small template has in common with others. A whole game brings all its own files.
var sharedLayers = map[string][]string{
	"top_down":   {"starter", "room_script", "player_2d"},
	"platformer": {"starter", "room_script", "player_2d"},
	"3d":         {"starter", "room_script"},
	"rpc":        {"starter"},
}

// files returns the content of each path in the project. It is made of layers, which are the folders of templates.
func (p Project) files() (map[string][]byte, error) {
	layers := append([]string{"common", p.Template}, sharedLayers[p.Template]...)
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
	if err == nil {
		_, err = parsed.ParseFS(templates, "templates/parts.tmpl")
	}
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, p)
	return filled.Bytes(), err
}

func godotString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ").Replace(strings.ToValidUTF8(text, "\uFFFD")) + `"`
}
