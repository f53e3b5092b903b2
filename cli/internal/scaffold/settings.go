package scaffold

import (
	"errors"
	"regexp"
	"strings"
)

const (
	autoloadLine = `Tickhall="*res://addons/tickhall/tickhall.gd"`
	pluginPath   = `"res://addons/tickhall/plugin.cfg"`
)

var (
	godot4        = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*config_version[ \t]*=[ \t]*5\b`)
	sectionHeader = regexp.MustCompile(`(?m)^[ \t]*\[(\w+)\][ \t]*\r?$`)
	ourAutoload   = regexp.MustCompile(`(?m)^[ \t]*Tickhall[ \t]*=[ \t]*"([^"]*)"`)
	enabledList   = regexp.MustCompile(`(?m)^[ \t]*enabled[ \t]*=[ \t]*PackedStringArray\(((?:"[^"]*"|[^")])*)\)`)
)

// enablePlugin returns project.godot with the autoload and the plugin added. It
// only ever inserts text, so the rest stays as it was, line ends and comments too.
func enablePlugin(settings string) (string, error) {
	if !godot4.MatchString(settings) {
		return "", errors.New("this is not the UTF-8 file of a Godot 4 project; open and save the project in Godot 4.4 or later first")
	}
	start, end := findSection(settings, "autoload")
	if found := ourAutoload.FindStringSubmatch(settings[start:end]); found == nil {
		settings = addLine(settings, "autoload", autoloadLine)
	} else if !strings.Contains(found[1], "uid://") && !strings.Contains(found[1], "addons/tickhall/") {
		return "", errors.New("the project has an autoload of its own named Tickhall; rename that in Project Settings > Globals")
	}
	start, end = findSection(settings, "editor_plugins")
	list := enabledList.FindStringSubmatchIndex(settings[start:end])
	if list == nil {
		return addLine(settings, "editor_plugins", "enabled=PackedStringArray("+pluginPath+")"), nil
	}
	items, at := strings.TrimSpace(settings[start+list[2]:start+list[3]]), start+list[3]
	switch {
	case strings.Contains(items, pluginPath):
		return settings, nil
	case items == "" || strings.HasSuffix(items, ","):
		return settings[:at] + pluginPath + settings[at:], nil
	}
	return settings[:at] + ", " + pluginPath + settings[at:], nil
}

// findSection returns where a section's header starts and where its body ends, or two zeros.
func findSection(settings, name string) (start, end int) {
	headers := sectionHeader.FindAllStringSubmatchIndex(settings, -1)
	for i, header := range headers {
		if settings[header[2]:header[3]] != name {
			continue
		}
		if i+1 < len(headers) {
			return header[0], headers[i+1][0]
		}
		return header[0], len(settings)
	}
	return 0, 0
}

func addLine(settings, section, line string) string {
	newline := "\n"
	if strings.Contains(settings, "\r\n") {
		newline = "\r\n"
	}
	start, end := findSection(settings, section)
	if end == 0 {
		if !strings.HasSuffix(settings, "\n") {
			settings += newline
		}
		return settings + newline + "[" + section + "]" + newline + newline + line + newline
	}
	// Autoloads start in the order of their lines, and the game's own may use ours.
	at := start + len(strings.TrimSuffix(sectionHeader.FindString(settings[start:end]), "\r"))
	if rest := settings[at:end]; strings.HasPrefix(rest, newline+newline) {
		at += len(newline)
	}
	return settings[:at] + newline + line + settings[at:]
}
