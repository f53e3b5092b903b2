// Package manual reads the manual's pages, so that tests can run the very code that a reader copies.
//
//	page := manual.Read(t, "docs/guide/tutorial.md")
//	script := page.Code(t, "Something saved", "gdscript")
//
// Its own tests check every block and link of every page. docs/internals/writing.md has the rules.
package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/tickhall/tickhall/internal/testkit"
)

// Place is where something stands in the manual.
type Place struct {
	// Path is the page's, from the repository's root.
	Path string
	Line int
	// Heading is the text of the nearest heading above.
	Heading string
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// Block is a block of code, and its Line is that of the first line of Code.
// An indented block's Language is sh if it holds a command, and otherwise text.
type Block struct {
	Place
	Language, Code string
	// Notes holds each comment <!-- name: value --> that stands right above the block.
	Notes map[string]string
}

// Span is a piece of a page's prose.
type Span struct {
	Place
	Text string
}

// Row is a row of a table's body. Its cells are Markdown.
type Row struct {
	Place
	Cells []string
}

// Page is a Markdown file, with its parts in order.
type Page struct {
	Path     string
	Blocks   []Block
	Rows     []Row
	Headings []string
	// Links holds the targets of links and images, and Inline the code between backticks.
	Links, Inline []Span
}

// Read reads the page at a path from the repository's root.
func Read(tb testing.TB, path string) Page {
	tb.Helper()
	source, err := os.ReadFile(testkit.Root(path))
	if err != nil {
		tb.Fatal(err)
	}
	return Parse(path, source)
}

// All reads every page of the repository.
func All(tb testing.TB) []Page {
	tb.Helper()
	var pages []Page
	err := fs.WalkDir(os.DirFS(testkit.Root()), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name()[0] == '.' || path == "build" || path == "dist"):
			return fs.SkipDir
		case filepath.Ext(path) == ".md":
			pages = append(pages, Read(tb, path))
		}
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return pages
}

// Under returns the blocks of a language between a heading and the next, and ends the test if there is none.
func (p Page) Under(tb testing.TB, heading, language string) []Block {
	tb.Helper()
	var found []Block
	for _, block := range p.Blocks {
		if block.Heading == heading && block.Language == language {
			found = append(found, block)
		}
	}
	if len(found) == 0 {
		tb.Fatalf("%s has no %s block under the heading %q", p.Path, language, heading)
	}
	return found
}

// Code returns the code of those blocks as one text.
func (p Page) Code(tb testing.TB, heading, language string) string {
	tb.Helper()
	var code strings.Builder
	for _, block := range p.Under(tb, heading, language) {
		code.WriteString(block.Code)
	}
	return code.String()
}

var commandLine = regexp.MustCompile(`(?m)^(tickhall|make|go|docker|sudo) `)

// Parse reads source as GitHub would show it.
func Parse(path string, source []byte) Page {
	page, heading := Page{Path: path}, ""
	place := func(offset int) Place {
		return Place{path, 1 + bytes.Count(source[:max(offset, 0)], []byte("\n")), heading}
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			heading = plain(node, source)
			page.Headings = append(page.Headings, heading)
		case *ast.FencedCodeBlock:
			block := Block{place(node.Pos()), string(node.Language(source)), string(node.Lines().Value(source)), notesAbove(node, source)}
			block.Line++
			page.Blocks = append(page.Blocks, block)
		case *ast.CodeBlock:
			block := Block{place(node.Lines().At(0).Start), "text", string(node.Lines().Value(source)), notesAbove(node, source)}
			if commandLine.MatchString(block.Code) {
				block.Language = "sh"
			}
			page.Blocks = append(page.Blocks, block)
		case *tables.TableRow:
			row := Row{Place: place(node.Pos())}
			for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
				row.Cells = append(row.Cells, string(cell.Lines().Value(source)))
			}
			page.Rows = append(page.Rows, row)
		case *ast.Link:
			page.Links = append(page.Links, Span{place(node.Pos()), string(node.Destination)})
		case *ast.Image:
			page.Links = append(page.Links, Span{place(node.Pos()), string(node.Destination)})
		case *ast.CodeSpan:
			page.Inline = append(page.Inline, Span{place(node.Pos()), plain(node, source)})
		}
		return ast.WalkContinue, nil
	})
	return page
}

func plain(node ast.Node, source []byte) string {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(source))
	}
	var all strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all.WriteString(plain(child, source))
	}
	return all.String()
}

var note = regexp.MustCompile(`(?s)^\s*<!--\s*(\w+):\s*(.*?)\s*-->`)

func notesAbove(node ast.Node, source []byte) map[string]string {
	notes := map[string]string{}
	for {
		html, ok := node.PreviousSibling().(*ast.HTMLBlock)
		if !ok {
			return notes
		}
		comment := string(html.Lines().Value(source))
		if html.HasClosure() {
			comment += string(html.ClosureLine.Value(source))
		}
		if found := note.FindStringSubmatch(comment); found != nil {
			notes[found[1]] = found[2]
		}
		node = html
	}
}
