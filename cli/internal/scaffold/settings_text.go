package scaffold

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// settingsText is a project.godot, which can be searched and added to with no other change.
type settingsText struct {
	text string
	// outline is text with blanks for comments and for what strings hold, so that neither is taken for a setting.
	outline string
}

var (
	stringOrComment = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|;[^\r\n]*`)
	conflictMarker  = regexp.MustCompile(`(?m)^<{7}`)
	sectionHeader   = regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*\[[ \t]*([A-Za-z_][\w.-]*)[ \t]*\][ \t]*`)
)

func outline(text string) settingsText {
	return settingsText{text, stringOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return `"` + strings.Repeat(" ", len(found)-2) + `"`
		}
		return strings.Repeat(" ", len(found))
	})}
}

// check refuses a file that Godot would not open either, where an addition could do further harm.
func (s settingsText) check() error {
	if strings.Contains(s.outline, "\x00") {
		return errors.New("the file is in UTF-16 or is damaged, so Godot does not read it; save it as UTF-8")
	}
	if strings.Contains(s.text, "\r") && !strings.Contains(s.text, "\n") {
		return errors.New("its lines end in CR alone, which does not end a comment in Godot; save it with LF or CRLF")
	}
	if at := conflictMarker.FindStringIndex(s.outline); at != nil {
		return fmt.Errorf("line %d starts a merge conflict; resolve that first", s.line(at[0]))
	}
	if strings.Count(s.outline, `"`)%2 == 1 {
		return errors.New("a string has no closing quote; mend the file until Godot opens the project")
	}
	return nil
}

func (s settingsText) line(offset int) int { return 1 + strings.Count(s.text[:offset], "\n") }

// value returns where a setting's value starts, or -1. As in Godot, the last of several counts.
// The section "" is the text before any header.
func (s settingsText) value(section, key string) int {
	assignment := regexp.MustCompile(`(?m)^\x{FEFF}?[ \t]*` + regexp.QuoteMeta(key) + `[ \t]*=\s*`)
	value := -1
	for _, found := range assignment.FindAllStringIndex(s.outline, -1) {
		within := ""
		if headers := sectionHeader.FindAllStringSubmatch(s.outline[:found[0]], -1); headers != nil {
			within = headers[len(headers)-1][1]
		}
		if within == section {
			value = found[1]
		}
	}
	return value
}

// match returns the text that a pattern's first group matches in a setting's value, and where that ends.
func (s settingsText) match(value int, pattern *regexp.Regexp) (text string, end int, ok bool) {
	if value < 0 {
		return "", 0, false
	}
	found := pattern.FindStringSubmatchIndex(s.outline[value:])
	if found == nil {
		return "", 0, false
	}
	return s.text[value+found[2] : value+found[3]], value + found[3], true
}

func (s settingsText) insert(at int, addition string) settingsText {
	return outline(s.text[:at] + addition + s.text[at:])
}

// addFirst makes line the first of its section.
func (s settingsText) addFirst(section, line string) settingsText {
	newline := "\n"
	if strings.Contains(s.text, "\r\n") {
		newline = "\r\n"
	}
	for _, header := range sectionHeader.FindAllStringSubmatchIndex(s.outline, -1) {
		if s.outline[header[2]:header[3]] != section {
			continue
		}
		at := header[1]
		if strings.HasPrefix(s.text[at:], newline+newline) {
			at += len(newline)
		}
		return s.insert(at, newline+line)
	}
	addition := newline + "[" + section + "]" + newline + newline + line + newline
	if s.text != "" && !strings.HasSuffix(s.text, "\n") {
		addition = newline + addition
	}
	return s.insert(len(s.text), addition)
}
