package surface

import (
	"bytes"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/compat/internal/listing"
	"github.com/tickhall/tickhall/dev/internal/gddoc"
	"github.com/tickhall/tickhall/internal/config/version"
	"github.com/tickhall/tickhall/internal/testkit"
)

// conventions are the names by which the add-on meets a game's own files. Godot cannot be asked for them.
var conventions = map[string]*regexp.Regexp{
	"autoload $1":                 regexp.MustCompile(`const _AUTOLOAD\b.*"(.+)"`),
	"autoload from $1":            regexp.MustCompile(`add_autoload_singleton\(.*"(.+)"\)`),
	"metadata $1":                 regexp.MustCompile(`const ID_META\b.*"(.+)"`),
	"sets a game's variable $1$2": regexp.MustCompile(`const AWARE\b.*"(.+)"|\.set\(&"(\w+)", entity\)`),
}

var causes = regexp.MustCompile(`const CAUSES\b.*\[(.+)\]|corrected\.emit\(.*("\w+")\)`)

// GDScript lists the add-on's classes, its project settings and the scenes that games use.
func GDScript(tb testing.TB, addon fs.FS) listing.Listing {
	tb.Helper()
	classes := gddoc.Read(tb)
	lines := facts(Classes(classes))
	for _, class := range slices.DeleteFunc(classes, isOutsideScenes) {
		id, err := os.ReadFile(testkit.Root("godot-client", strings.TrimPrefix(class.Path, "res://")+".uid"))
		if err != nil {
			tb.Fatal(err)
		}
		lines.add("%s is at %s", class.Name, bytes.TrimSpace(id))
	}
	var settings struct{ Lines []string }
	testkit.Godot{Script: testkit.Root("dev", "compat", "godot", "list_settings.gd")}.Start(tb).Await("settings", &settings)
	lines = append(lines, settings.Lines...)
	scenes, _ := fs.Glob(addon, "ui/*.tscn") // The pattern is valid.
	for _, scene := range scenes {
		lines.add("scene res://addons/tickhall/%s", scene)
	}
	err := eachScript(addon, func(source string) {
		for line, pattern := range conventions {
			if match := pattern.FindString(source); match != "" {
				lines.add("%s", pattern.ReplaceAllString(match, line))
			}
		}
		for _, match := range causes.FindAllStringSubmatch(source, -1) {
			for cause := range strings.SplitSeq(match[1]+match[2], ", ") {
				lines.add("TickhallMovement.corrected gives the cause %s", cause)
			}
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
	return listing.Of(lines...)
}

// A game's scenes name a node's or a resource's script by its path and its id.
func isOutsideScenes(class gddoc.Class) bool { return class.Inherits == "RefCounted" }

// Classes lists what a script or a scene can use of each class.
func Classes(classes []gddoc.Class) listing.Listing {
	var lines facts
	for _, class := range classes {
		lines.add("%s extends %s", class.Name, class.Inherits)
		if !isOutsideScenes(class) {
			lines.add("%s is at %s", class.Name, class.Path)
		}
		for _, method := range class.Methods {
			listMethod(&lines, class.Name+"."+method.Name, method)
		}
		for _, member := range class.Members {
			listMember(&lines, class.Name+"."+member.Name, member)
		}
		for _, signal := range class.Signals {
			lines.add("%s.%s signal(%s)", class.Name, signal.Name, spellParams(signal.Params))
		}
		for _, constant := range class.Constants {
			if constant.Value == strconv.Quote(version.Number) {
				constant.Value = "the release's version"
			}
			lines.add("%s.%s const = %s", class.Name, strings.TrimPrefix(constant.Enum+"."+constant.Name, "."), constant.Value)
		}
	}
	return listing.Of(lines...)
}

// listMethod gives a line to each count of arguments, so a new optional one only adds a line.
func listMethod(lines *facts, name string, method gddoc.Method) {
	kind := onlyIf(method.Static, "static ") + onlyIf(method.Awaited, "awaited ") + "func"
	for count := range len(method.Params) + 1 {
		if count == len(method.Params) || method.Params[count].Default != "" {
			lines.add("%s %s(%s) -> %s", name, kind, spellParams(method.Params[:count]), method.Returns.TypeName())
		}
	}
	for i, param := range method.Params {
		if param.Default != "" {
			lines.add("%s argument %d defaults to %s", name, i+1, param.Default)
		}
	}
}

func listMember(lines *facts, name string, member gddoc.Member) {
	lines.add("%s var %s", name, member.TypeName())
	if !member.ReadOnly() {
		lines.add("%s can be set", name)
	}
	if member.Exported {
		lines.add("%s is exported", name)
	}
	if !member.ReadOnly() && !slices.Contains([]string{"", "<unknown>", "{...}"}, member.Default) {
		lines.add("%s defaults to %s", name, member.Default)
	}
	for _, choice := range member.Choices {
		lines.add("%s takes %q", name, choice)
	}
}

func spellParams(params []gddoc.Param) string {
	var spelled []string
	for _, param := range params {
		spelled = append(spelled, param.TypeName())
	}
	return strings.Join(spelled, ", ")
}
