// Package gddoc reads the add-on's public GDScript API, for the tests that document and lock it:
//
//	for _, class := range gddoc.Read(t) { ... }
//
// Public is a script with a class_name, and its members that have no leading underscore.
// So are the hooks of TickhallRoom, which games override: its methods that have a comment.
// Godot itself parses the scripts, and every Doc is in its BBCode.
package gddoc

import (
	"cmp"
	"encoding/xml"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	godotclient "github.com/tickhall/tickhall/godot-client"
	"github.com/tickhall/tickhall/internal/testkit"
)

// Class is a script with a class_name. Its lists are in the order of the source.
type Class struct {
	Name      string     `xml:"name,attr"`
	Inherits  string     `xml:"inherits,attr"`
	Brief     string     `xml:"brief_description"`
	Doc       string     `xml:"description"`
	Methods   []Method   `xml:"methods>method"`
	Members   []Member   `xml:"members>member"`
	Signals   []Signal   `xml:"signals>signal"`
	Constants []Constant `xml:"constants>constant"`
	// Path starts with res://.
	Path string `xml:"-"`
}

// Typed has the type of a value. For an enum, Type is int.
type Typed struct {
	Type string `xml:"type,attr"`
	Enum string `xml:"enum,attr"`
}

// TypeName returns the type as a script would write it.
func (t Typed) TypeName() string {
	if element, isArray := strings.CutSuffix(t.Type, "[]"); isArray {
		return "Array[" + element + "]"
	}
	return cmp.Or(t.Enum, t.Type)
}

// Param is a parameter of a method or a signal. Default is empty if it is required.
type Param struct {
	Typed
	Name    string `xml:"name,attr"`
	Default string `xml:"default,attr"`
}

// Method is a function of a class.
type Method struct {
	Name    string  `xml:"name,attr"`
	Params  []Param `xml:"param"`
	Returns Typed   `xml:"return"`
	Doc     string  `xml:"description"`
	Static  bool    `xml:"-"`
	// Awaited says that it is a coroutine.
	Awaited bool `xml:"-"`
}

// Member is a property. Default is empty unless it is a constant expression.
type Member struct {
	Typed
	Name    string `xml:"name,attr"`
	Default string `xml:"default,attr"`
	Getter  string `xml:"getter,attr"`
	Setter  string `xml:"setter,attr"`
	Doc     string `xml:",chardata"`
	// Exported says that the inspector shows it, and scenes store it.
	Exported bool `xml:"-"`
	// Choices are those of an @export_enum.
	Choices []string `xml:"-"`
}

// ReadOnlyMark ends the comment of a plain variable that only the add-on sets.
const ReadOnlyMark = "Read only."

// ReadOnly reports whether a game must not set the property.
func (m Member) ReadOnly() bool {
	return m.Getter != "" && m.Setter == "" || strings.HasSuffix(strings.TrimSpace(m.Doc), ReadOnlyMark)
}

// Signal is a signal of a class.
type Signal struct {
	Name   string  `xml:"name,attr"`
	Params []Param `xml:"param"`
	Doc    string  `xml:"description"`
}

// Constant is a constant, or a value of the enum named Enum.
type Constant struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
	Enum  string `xml:"enum,attr"`
	Doc   string `xml:",chardata"`
}

var className = regexp.MustCompile(`(?m)^class_name (\w+)`)

// Read runs Godot once, and returns the public classes by name.
func Read(tb testing.TB) []Class {
	tb.Helper()
	folder := tb.TempDir()
	testkit.Godot{
		Flags: []string{"--doctool", folder, "--gdscript-docs", "res://" + godotclient.AddonDir},
		// The doc tool ends without freeing the scripts that it has loaded.
		AllowErrors: []string{"at exit"},
	}.Run(tb)
	var classes []Class
	err := fs.WalkDir(godotclient.Files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".gd") {
			return err
		}
		source, err := godotclient.Files.ReadFile(path)
		named := className.FindSubmatch(source)
		if named == nil {
			return err
		}
		class, err := parse(filepath.Join(folder, string(named[1])+".xml"))
		class.Path = "res://" + path
		class.addWhatOnlyTheSourceTells(string(source))
		classes = append(classes, class)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	slices.SortFunc(classes, func(a, b Class) int { return strings.Compare(a.Name, b.Name) })
	return classes
}

func parse(path string) (Class, error) {
	var c Class
	content, err := os.ReadFile(path)
	if err == nil {
		err = xml.Unmarshal(content, &c)
	}
	c.Methods = slices.DeleteFunc(c.Methods, func(m Method) bool { return isInternal(m.Name) && !c.isHook(m) })
	c.Members = slices.DeleteFunc(c.Members, func(m Member) bool { return isInternal(m.Name) })
	c.Signals = slices.DeleteFunc(c.Signals, func(s Signal) bool { return isInternal(s.Name) })
	c.Constants = slices.DeleteFunc(c.Constants, func(k Constant) bool { return isInternal(k.Name) || isInternal(k.Enum) })
	for i := range c.Members {
		c.Members[i].Default = rounded(c.Members[i].Default)
	}
	return c, err
}

var longDecimal = regexp.MustCompile(`\d+\.\d{5,}`)

// rounded drops the last digits of a default, which each version of Godot prints in its own way.
func rounded(value string) string {
	return longDecimal.ReplaceAllStringFunc(value, func(digits string) string {
		number, _ := strconv.ParseFloat(digits, 64) // The pattern matches only numbers.
		return strconv.FormatFloat(number, 'g', 4, 64)
	})
}

func isInternal(name string) bool { return strings.HasPrefix(name, "_") }

func (c *Class) isHook(m Method) bool {
	return c.Name == "TickhallRoom" && strings.TrimSpace(m.Doc) != ""
}

var (
	quoted = regexp.MustCompile(`"([^"]*)"`)
	awaits = regexp.MustCompile(`(?m)^[^#"'\n]*\bawait `)
)

func (c *Class) addWhatOnlyTheSourceTells(source string) {
	for i := range c.Methods {
		method := &c.Methods[i]
		text := regexp.MustCompile(`(?m)^(static )?func ` + method.Name + `\(.*(\n([\t)].*)?)*`).FindString(source)
		method.Static = strings.HasPrefix(text, "static ")
		method.Awaited = awaits.MatchString(text)
	}
	for i := range c.Members {
		member := &c.Members[i]
		annotation := regexp.MustCompile(`(?m)^@export.*\svar ` + member.Name + `\b`).FindString(source)
		member.Exported = annotation != ""
		if strings.HasPrefix(annotation, "@export_enum") {
			for _, choice := range quoted.FindAllStringSubmatch(annotation, -1) {
				member.Choices = append(member.Choices, choice[1])
			}
		}
	}
}
