package godoc

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"go/printer"
	"regexp"
	"slices"
	"strings"
)

const introduction = `# Go reference

This is all of the module's public API. A game needs the first four packages, and [Rules in Go](../guide/rules-in-go.md) is their
guide. A later release may add fields to any struct, so name the fields in a literal. The tests run each example.
` + "`make reference-go`" + ` writes this page from the source.

| package | what it is |
|---|---|
`

// internalName matches a package's name before a type that an alias makes public.
var internalName = regexp.MustCompile(`\bgeom\.`)

// section writes one package's part of the page.
type section struct {
	*source
	root   string
	page   *bytes.Buffer
	faults []error
}

// Reference returns the page, as Markdown. It fails on an exported name that has no doc comment.
func Reference(root string) (string, error) {
	packages, err := publicPackages(root)
	if err != nil {
		return "", err
	}
	page := bytes.NewBufferString(introduction)
	for _, p := range packages {
		fmt.Fprintf(page, "| [`%s`](#package-%s) | %s |\n", strings.TrimPrefix(p.ImportPath, module+"/"), p.Name, p.Synopsis(p.Doc))
	}
	var faults []error
	for _, p := range packages {
		s := &section{source: p, root: root, page: page}
		s.write()
		faults = append(faults, s.faults...)
	}
	return page.String(), errors.Join(faults...)
}

func (s *section) write() {
	fmt.Fprintf(s.page, "\n## Package %s\n\n`import %q`\n", s.Name, s.ImportPath)
	s.prose("the package", s.Doc)
	s.examples(s.Examples)
	s.index()
	s.values(s.Consts, s.Vars)
	s.functions(s.source, s.Funcs)
	for _, declared := range s.Types {
		s.declaredType(declared)
	}
}

func (s *section) index() {
	var links []string
	link := func(name string) { links = append(links, fmt.Sprintf("[`%s`](%s)", name, anchor(s.Name, name))) }
	for _, function := range s.Funcs {
		link(function.Name)
	}
	for _, declared := range s.Types {
		link(declared.Name)
		for _, function := range declared.Funcs {
			link(function.Name)
		}
	}
	if slices.Sort(links); len(links) > 0 {
		fmt.Fprintf(s.page, "\nIn this package: %s.\n", strings.Join(links, ", "))
	}
}

func (s *section) declaredType(declared *doc.Type) {
	home, shown, err := s.original(s.root, declared)
	if shown == nil {
		home, shown, s.faults = s.source, declared, append(s.faults, err)
	}
	fmt.Fprintf(s.page, "\n### %s.%s\n", s.Name, declared.Name)
	s.declaration(home, shown.Decl)
	s.prose(declared.Name, declared.Doc)
	s.examples(declared.Examples)
	s.values(declared.Consts, declared.Vars)
	s.functions(s.source, declared.Funcs)
	s.functions(home, shown.Methods)
}

func (s *section) functions(home *source, functions []*doc.Func) {
	for _, function := range functions {
		heading, name := "###", function.Name
		if function.Recv != "" {
			heading, name = "####", strings.TrimPrefix(function.Recv, "*")+"."+name
		}
		fmt.Fprintf(s.page, "\n%s %s.%s\n", heading, s.Name, name)
		s.declaration(home, function.Decl)
		s.prose(name, function.Doc)
		s.examples(function.Examples)
	}
}

func (s *section) values(groups ...[]*doc.Value) {
	for _, value := range slices.Concat(groups...) {
		s.declaration(s.source, value.Decl)
		if value.Doc != "" || slices.ContainsFunc(value.Decl.Specs, func(spec ast.Spec) bool { return spec.(*ast.ValueSpec).Doc == nil }) {
			s.prose(value.Names[0], value.Doc)
		}
	}
}

func (s *section) declaration(home *source, node ast.Node) {
	code := strings.ReplaceAll(s.print(home, node), "// contains filtered or unexported fields", "// It has unexported fields.")
	s.fence(internalName.ReplaceAllString(code, ""))
}

func (s *section) examples(examples []*doc.Example) {
	for _, example := range examples {
		body := s.print(s.source, &printer.CommentedNode{Node: example.Code, Comments: example.Comments})
		s.page.WriteString("\nExample:\n")
		s.fence(strings.TrimSpace(strings.ReplaceAll(strings.Trim(body, "{}"), "\n\t", "\n")))
	}
}

func (s *section) print(home *source, node any) string {
	var code strings.Builder
	gofmt := printer.Config{Mode: printer.UseSpaces | printer.TabIndent, Tabwidth: 8}
	s.faults = append(s.faults, gofmt.Fprint(&code, home.fileSet, node))
	return code.String()
}

// fence marks no code as Go, since the manual's tests compile such blocks, and a signature is no program.
func (s *section) fence(code string) {
	fmt.Fprintf(s.page, "\n```text\n%s\n```\n", strings.TrimSuffix(code, "\n"))
}

func (s *section) prose(name, text string) {
	if text == "" {
		s.faults = append(s.faults, fmt.Errorf("%s: %s has no doc comment", s.ImportPath, name))
	}
	markdown := comment.Printer{HeadingID: func(*comment.Heading) string { return "" }, DocLinkURL: s.linkTo}
	for _, block := range s.Parser().Parse(text).Content {
		if code, isCode := block.(*comment.Code); isCode {
			s.fence(code.Text)
		} else {
			fmt.Fprintf(s.page, "\n%s", markdown.Markdown(&comment.Doc{Content: []comment.Block{block}}))
		}
	}
}

// linkTo leads a link to a field to its type, which is the nearest heading.
func (s *section) linkTo(link *comment.DocLink) string {
	if link.ImportPath != "" && !strings.HasPrefix(link.ImportPath, module) {
		return link.DefaultURL("https://pkg.go.dev")
	}
	if link.ImportPath != "" && link.ImportPath != s.ImportPath {
		return anchor(link.ImportPath[strings.LastIndex(link.ImportPath, "/")+1:], link.Recv+link.Name)
	}
	for _, declared := range s.Types {
		if declared.Name == link.Recv && !slices.ContainsFunc(declared.Methods, func(method *doc.Func) bool { return method.Name == link.Name }) {
			return anchor(s.Name, link.Recv)
		}
	}
	return anchor(s.Name, link.Recv+link.Name)
}

func anchor(packageName, name string) string {
	if name == "" {
		return "#package-" + packageName
	}
	return "#" + strings.ToLower(packageName+name)
}
