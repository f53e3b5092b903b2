package gddoc_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tickhall/tickhall/dev/internal/gddoc"
	"github.com/tickhall/tickhall/internal/testkit"
)

var update = flag.Bool("update", false, "write docs/reference/gdscript.md again")

const introduction = `# GDScript reference

This is all of the add-on's public API. A name that starts with ` + "`_`" + `, and a script that is not listed here,
may change in any release, except for the hooks of TickhallRoom. [The add-on](../guide/addon.md) is the guide, and has the project settings. Godot's own help (F1)
shows the same text, and ` + "`make reference-gdscript`" + ` writes this page from the source.

A method marked ` + "`await`" + ` must be awaited to get its result. A property marked *inspector* can be set in the editor.

| class | what it is |
|---|---|
`

func TestTheReferenceDescribesEveryPublicName(t *testing.T) {
	p := page{t: t, classes: gddoc.Read(t)}
	want := p.write()
	path := testkit.Root("docs", "reference", "gdscript.md")
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("run make reference-gdscript: %v\n%s", err, diff)
	}
}

// page fails the test at a missing comment, and at one that refers to a name that is not public.
type page struct {
	t       *testing.T
	classes []gddoc.Class
	class   gddoc.Class
	text    strings.Builder
}

func (p *page) write() string {
	p.text.WriteString(introduction)
	for _, p.class = range p.classes {
		p.row(link(p.class.Name), p.class.Name, p.class.Brief)
	}
	for _, p.class = range p.classes {
		p.writeClass()
	}
	return p.text.String()
}

func (p *page) writeClass() {
	c := p.class
	fmt.Fprintf(&p.text, "\n## %s\n\nExtends %s. %s\n", c.Name, p.typeLink(c.Inherits), p.markdown(c.Brief))
	if doc := p.markdown(c.Doc); doc != "" {
		fmt.Fprintf(&p.text, "\n%s\n", doc)
	}
	p.header("property", len(c.Members))
	for _, m := range c.Members {
		p.row(property(m), m.Name, strings.TrimSuffix(strings.TrimSpace(m.Doc), gddoc.ReadOnlyMark))
	}
	p.header("method", len(c.Methods))
	for _, m := range c.Methods {
		p.row(method(m), m.Name, m.Doc)
	}
	p.header("signal", len(c.Signals))
	for _, s := range c.Signals {
		p.row("`"+s.Name+params(s.Params)+"`", s.Name, s.Doc)
	}
	p.header("constant", len(c.Constants))
	for _, k := range c.Constants {
		// A value would make this page stale with each release's VERSION.
		p.row("`"+strings.TrimPrefix(k.Enum+"."+k.Name, ".")+"`", k.Name, k.Doc)
	}
}

func (p *page) header(kind string, rows int) {
	if rows > 0 {
		fmt.Fprintf(&p.text, "\n| %s | meaning |\n|---|---|\n", kind)
	}
}

func (p *page) row(first, name, doc string) {
	meaning := strings.Join(strings.Fields(p.markdown(doc)), " ")
	if meaning == "" {
		p.t.Errorf("%s: %s needs a ## comment, or a leading underscore", p.class.Path, name)
	}
	fmt.Fprintf(&p.text, "| %s | %s |\n", first, strings.ReplaceAll(meaning, "|", `\|`))
}

func property(m gddoc.Member) string {
	declared := "`" + m.Name + ": " + m.TypeName()
	text := declared + initial(m.Default) + "`"
	switch {
	case len(m.Choices) > 0:
		return text + " *inspector:* `" + strings.Join(m.Choices, "`, `") + "`"
	case m.Exported:
		return text + " *inspector*"
	case m.ReadOnly():
		return declared + "` *read only*"
	}
	return text
}

func method(m gddoc.Method) string {
	text := m.Name + params(m.Params)
	if m.Returns.Type != "void" {
		text += " -> " + m.Returns.TypeName()
	}
	if m.Static {
		text = "static " + text
	}
	if m.Awaited {
		text = "await " + text
	}
	return "`" + text + "`"
}

func params(all []gddoc.Param) string {
	var parts []string
	for _, param := range all {
		parts = append(parts, param.Name+": "+param.TypeName()+initial(param.Default))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func initial(value string) string {
	if value == "" || strings.Contains(value, "<unknown>") || strings.Contains(value, "new()") {
		return ""
	}
	return " = " + value
}

func link(class string) string { return fmt.Sprintf("[`%s`](#%s)", class, strings.ToLower(class)) }

var bbcode = regexp.MustCompile(`(?s)\s*\[codeblock\](.*?)\[/codeblock\]\s*|\[code\](.*?)\[/code\]|\s*(?:\[br\])+|\[(?:(\w+) )?([\w.]+)\]`)

func (p *page) markdown(doc string) string {
	return strings.TrimSpace(bbcode.ReplaceAllStringFunc(doc, func(tag string) string {
		parts := bbcode.FindStringSubmatch(tag)
		block, code, kind, name := parts[1], parts[2], parts[3], parts[4]
		switch {
		case block != "":
			return "\n\n```gdscript\n" + strings.ReplaceAll(strings.TrimSpace(block), "    ", "\t") + "\n```\n\n"
		case code != "":
			return "`" + code + "`"
		case name == "":
			return "\n\n"
		case kind == "":
			return p.typeLink(name)
		case kind != "param":
			p.checkMember(name)
		}
		return "`" + name + "`"
	}))
}

func (p *page) typeLink(name string) string {
	if _, ours := p.find(name); ours {
		return link(name)
	}
	return "`" + name + "`"
}

// find returns false for a class of the engine's.
func (p *page) find(name string) (gddoc.Class, bool) {
	i := slices.IndexFunc(p.classes, func(c gddoc.Class) bool { return c.Name == name })
	if i >= 0 {
		return p.classes[i], true
	}
	if strings.HasPrefix(name, "Tickhall") {
		p.t.Errorf("%s: a comment names the class %s, which does not exist", p.class.Path, name)
	}
	return gddoc.Class{}, false
}

func (p *page) checkMember(reference string) {
	owner, name, isQualified := strings.Cut(reference, ".")
	if !isQualified {
		owner, name = p.class.Name, reference
	}
	c, ours := p.find(owner)
	if ours && !slices.ContainsFunc(c.Members, func(m gddoc.Member) bool { return m.Name == name }) &&
		!slices.ContainsFunc(c.Methods, func(m gddoc.Method) bool { return m.Name == name }) &&
		!slices.ContainsFunc(c.Signals, func(s gddoc.Signal) bool { return s.Name == name }) &&
		!slices.ContainsFunc(c.Constants, func(k gddoc.Constant) bool { return k.Name == name }) {
		p.t.Errorf("%s: a comment names %s, which is not public", p.class.Path, reference)
	}
}
