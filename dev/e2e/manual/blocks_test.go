package manual_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

// blocks returns every block of a language but for excerpts, which are checked with their files.
func blocks(t *testing.T, language string) []manual.Block {
	t.Helper()
	var found []manual.Block
	for _, page := range manual.All(t) {
		for _, block := range page.Blocks {
			if block.Language == language && block.Notes["from"] == "" {
				found = append(found, block)
			}
		}
	}
	if len(found) == 0 {
		t.Fatalf("the manual has no %s block", language)
	}
	return found
}

func TestNoBlockEscapesTheChecks(t *testing.T) {
	for _, page := range manual.All(t) {
		for _, block := range page.Blocks {
			for name := range block.Notes {
				if name != "given" && name != "from" {
					t.Errorf("%s: the note %q means nothing; use given or from", block.Place, name)
				}
			}
			if block.Notes["from"] == "" && !slices.Contains([]string{"go", "gdscript", "sh", "json", "yaml", "text"}, block.Language) {
				t.Errorf("%s: nothing checks the language %q; docs/internals/writing.md says what to do", block.Place, block.Language)
			}
		}
	}
}

func TestExcerptsAreInTheirFiles(t *testing.T) {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, page := range manual.All(t) {
		for _, block := range page.Blocks {
			if file := block.Notes["from"]; file != "" && !strings.Contains(oneLine(testkit.ReadFile(t, testkit.Root(file))), oneLine(block.Code)) {
				t.Errorf("%s: %s does not hold this block", block.Place, file)
			}
		}
	}
}

func TestJSONAndYAMLParse(t *testing.T) {
	type decoder interface{ Decode(any) error }
	for language, open := range map[string]func(io.Reader) decoder{
		"json": func(code io.Reader) decoder { return json.NewDecoder(code) },
		"yaml": func(code io.Reader) decoder { return yaml.NewDecoder(code) },
	} {
		for _, block := range blocks(t, language) {
			var err error
			for documents := open(strings.NewReader(block.Code)); err == nil; {
				err = documents.Decode(new(any))
			}
			if !errors.Is(err, io.EOF) {
				t.Errorf("%s: %v", block.Place, err)
			}
		}
	}
}

func ExampleParse() {
	page := manual.Parse("page.md", []byte("# A `step`\n\n1. Type:\n\n   <!-- given: var gold := 1 -->\n   ```gdscript\n   if gold:\n   \tprint(gold)\n   ```\n"))
	block := page.Blocks[0]
	fmt.Printf("%s %q %q %q", block.Place, block.Heading, block.Notes["given"], block.Code)
	// Output: page.md:7 "A step" "var gold := 1" "if gold:\n\tprint(gold)\n"
}
