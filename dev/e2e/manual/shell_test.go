package manual_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

// The lines that run tickhall are parsed in dev/internal/commanddoc.
func TestShellBlocksParseAndMakeHasEachTarget(t *testing.T) {
	// This prints every rule, and runs none.
	rules, _ := exec.CommandContext(t.Context(), "make", "-C", testkit.Root(), "--print-data-base", "--question").Output()
	check := func(place manual.Place, words []string) {
		if len(words) == 0 || words[0] != "make" {
			return
		}
		for _, word := range words[1:] {
			if !strings.Contains(word, "=") && word[0] != '-' && !regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(word)+`:`).Match(rules) {
				t.Errorf("%s: make has no target %s", place, word)
			}
		}
	}
	for _, block := range blocks(t, "sh") {
		commands, err := block.Commands()
		if err != nil {
			t.Errorf("%s: %v", block.Place, err)
		}
		for _, command := range commands {
			check(command.Place, command.Words)
		}
	}
	for _, page := range manual.All(t) {
		for _, code := range page.Inline {
			check(code.Place, strings.Fields(code.Text))
		}
	}
}

func TestTickhallIsToldFromItsNamesakes(t *testing.T) {
	for line, want := range map[string]string{
		`A=b build/tickhall new "my game" > log`:                 "new|my game",
		`sudo -u tickhall tickhall migrate up`:                   "migrate|up",
		`docker compose exec -T authserver tickhall keys "$DIR"`: `keys|"$DIR"`,
		`kubectl -n tickhall exec deploy/a -- tickhall health`:   "health",
		`go -C server run . serve`:                               "serve",
		`docker compose exec postgres dropdb -U tickhall NAME`:   "",
		`sudo install tickhall /usr/local/bin`:                   "",
	} {
		commands, err := manual.Block{Code: line}.Commands()
		if err != nil {
			t.Fatal(err)
		}
		if args, _ := commands[0].Tickhall(); strings.Join(args, "|") != want {
			t.Errorf("%s gives tickhall %q, want %s", line, args, want)
		}
	}
}
