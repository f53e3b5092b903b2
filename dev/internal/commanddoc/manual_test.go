package commanddoc_test

import (
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
)

func TestEachCommandInTheManualParses(t *testing.T) {
	found := 0
	for _, page := range manual.All(t) {
		for _, block := range page.Blocks {
			if block.Language != "sh" {
				continue
			}
			commands, _ := block.Commands() // dev/e2e/manual reports bad syntax.
			for _, command := range commands {
				if args, ok := command.Tickhall(); ok {
					found++
					parseOnly(t, command.Place, args)
				}
			}
		}
	}
	if found == 0 {
		t.Error("the manual has no tickhall command")
	}
}

func parseOnly(t *testing.T, place manual.Place, args []string) {
	t.Helper()
	helped := false
	parser := newParser(t)
	parser.Exit = func(int) { helped = true }
	if _, err := parser.Parse(args); err != nil && !helped {
		t.Errorf("%s: %v", place, err)
	}
}
