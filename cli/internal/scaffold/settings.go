package scaffold

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	autoloadScript = "res://addons/tickhall/tickhall.gd"
	pluginPath     = `"res://addons/tickhall/plugin.cfg"`
)

var (
	numberValue = regexp.MustCompile(`^(\d+)`)
	stringValue = regexp.MustCompile(`^"( *)"`)
	// listValue's group ends with the last item, before any comment.
	listValue  = regexp.MustCompile(`^(?:PackedStringArray\s*\(|\[)((?:[\s,]*" *")*)[\s,]*[)\]]`)
	olderGodot = regexp.MustCompile(`"(4\.[0-3])"`)
)

// enablePlugin returns project.godot with the autoload and the plugin added. It only ever inserts
// text, so the rest stays as it was. ids are those by which the project may know the autoload's script.
func enablePlugin(settings settingsText, ids []string) (settingsText, error) {
	if err := settings.check(); err != nil {
		return settings, err
	}
	// Godot also opens a file that names no format, such as an empty one.
	if format, _, named := settings.match(settings.value("", "config_version"), numberValue); named && format != "5" {
		return settings, errors.New("this is not the file of a Godot 4 project; open and save the project in Godot 4.4 or later first")
	}
	// Tried before anything is added, so that an error counts the lines of the file as it is.
	if _, err := addPlugin(settings); err != nil {
		return settings, err
	}
	settings, err := addAutoload(settings, ids)
	if err != nil {
		return settings, err
	}
	return addPlugin(settings)
}

func addAutoload(settings settingsText, ids []string) (settingsText, error) {
	value := settings.value("autoload", "Tickhall")
	if value < 0 {
		// Autoloads start in the order of their lines, and the game's own may use ours.
		return settings.addFirst("autoload", `Tickhall="*`+autoloadScript+`"`), nil
	}
	script, _, _ := settings.match(value, stringValue)
	if script = strings.TrimPrefix(script, "*"); script != autoloadScript && !slices.Contains(ids, script) {
		return settings, fmt.Errorf("line %d: the project has an autoload of its own named Tickhall; rename or remove that in Project Settings > Globals", settings.line(value))
	}
	return settings, nil
}

func addPlugin(settings settingsText) (settingsText, error) {
	value := settings.value("editor_plugins", "enabled")
	if value < 0 {
		return settings.addFirst("editor_plugins", "enabled=PackedStringArray("+pluginPath+")"), nil
	}
	items, end, ok := settings.match(value, listValue)
	switch {
	case !ok:
		return settings, fmt.Errorf("line %d is not a list of plugins; mend it, or remove it and tick your plugins again", settings.line(value))
	case slices.Contains(stringOrComment.FindAllString(items, -1), pluginPath):
		return settings, nil
	case items == "":
		return settings.insert(end, pluginPath), nil
	}
	return settings.insert(end, ", "+pluginPath), nil
}

// outdatedGodot returns the version of Godot that last saved the project, if that is too old for the add-on.
func outdatedGodot(settings settingsText) string {
	features, _, _ := settings.match(settings.value("application", "config/features"), listValue)
	if found := olderGodot.FindStringSubmatch(features); found != nil {
		return found[1]
	}
	return ""
}
