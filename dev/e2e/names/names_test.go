// Package names_test shows that a game may give its own classes and autoloads any name that the add-on uses inside.
package names_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/testkit"
)

const advice = "start each preloaded script and inner class with _, and use an enum as a type only with its class before it"

var (
	typeName     = regexp.MustCompile(`(?m)^\s*(?:const|class|enum) _?([A-Z][a-z]\w*)`)
	variableName = regexp.MustCompile(`(?m)^(?:@\w+(?:\(.*\))? )?(?:var|const) _?(\w+)`)
	// The warnings of our own project, which are errors and cover the add-on.
	warningSettings = regexp.MustCompile(`(?s)\[debug\]\n.*?\n\n\[`)
)

func TestAGameMayHaveClassesWithOurNames(t *testing.T) {
	t.Parallel()
	files := map[string]string{}
	for _, name := range declared(t, typeName) {
		files["game/"+name+".gd"] = "class_name " + name + "\nextends Node\n"
	}
	loadAddon(t, files, "")
}

func TestAGameMayHaveAutoloadsWithOurNames(t *testing.T) {
	t.Parallel()
	var autoloads strings.Builder
	for _, name := range declared(t, typeName, variableName) {
		fmt.Fprintf(&autoloads, "%s=\"*res://autoload.gd\"\n", name)
	}
	loadAddon(t, map[string]string{"autoload.gd": "extends Node\n"}, autoloads.String())
}

// declared returns what the patterns find in the add-on's scripts, and some names that most games have.
func declared(t *testing.T, patterns ...*regexp.Regexp) []string {
	t.Helper()
	names := map[string]bool{"Player": true, "Entity": true, "World": true, "Level": true, "Clock": true, "Result": true, "Account": true}
	for _, script := range addonFiles(t, ".gd") {
		source, err := godotclient.Files.ReadFile(script)
		testkit.Must(t, err)
		for _, pattern := range patterns {
			for _, found := range pattern.FindAllSubmatch(source, -1) {
				names[string(found[1])] = true
			}
		}
	}
	if !names["Session"] || !names["State"] {
		t.Fatal("the patterns no longer find the add-on's names")
	}
	return slices.Sorted(maps.Keys(names))
}

func addonFiles(t *testing.T, extensions ...string) (paths []string) {
	t.Helper()
	testkit.Must(t, fs.WalkDir(godotclient.Files, ".", func(file string, _ fs.DirEntry, err error) error {
		if slices.Contains(extensions, path.Ext(file)) {
			paths = append(paths, file)
		}
		return err
	}))
	return paths
}

// loadAddon has Godot compile all of the add-on in a game with those files and autoloads.
func loadAddon(t *testing.T, files map[string]string, autoloads string) {
	t.Helper()
	project := t.TempDir()
	testkit.Must(t, os.CopyFS(project, godotclient.Files))
	testkit.Must(t, os.CopyFS(project, os.DirFS("testdata")))
	ours, err := os.ReadFile(testkit.Root("godot-client", "project.godot"))
	testkit.Must(t, err)
	warnings := warningSettings.FindString(string(ours))
	if !strings.Contains(warnings, "shadowed_global_identifier=2") {
		t.Fatal("godot-client/project.godot no longer has the warnings")
	}
	files["project.godot"] = "config_version=5\n\n" + warnings + "autoload]\n\nTickhall=\"*res://addons/tickhall/tickhall.gd\"\n" + autoloads
	for name, content := range files {
		testkit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(project, name)), 0o700))
		testkit.Must(t, os.WriteFile(filepath.Join(project, name), []byte(content), 0o600))
	}
	paths := addonFiles(t, ".gd", ".tscn")
	lines := testkit.Godot{Project: project, Script: "res://load_all.gd", Args: paths}.Run(t).Lines()
	if !slices.Equal(lines, []string{fmt.Sprint("loaded ", len(paths))}) {
		t.Errorf("%s:\n%s", advice, strings.Join(lines[:min(len(lines), 40)], "\n"))
	}
}
