package manual_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/manual"
	"github.com/tickhall/tickhall/internal/testkit"
)

func TestEachGoCommandNamesARealPackage(t *testing.T) {
	found := 0
	check := func(place manual.Place, words []string) {
		folder, named := goPackage(words)
		if !named {
			return
		}
		found++
		if files, _ := filepath.Glob(testkit.Root(folder, "*.go")); len(files) == 0 {
			t.Errorf("%s: there is no package in %s", place, folder)
		} else if strings.HasPrefix(folder, "dev/") && words[1] != "-C" {
			t.Errorf("%s: %s is in the module dev, so write go -C dev", place, folder)
		}
	}
	for _, block := range blocks(t, "sh") {
		commands, _ := block.Commands() // Another test reports bad syntax.
		for _, command := range commands {
			check(command.Place, command.Words)
		}
	}
	for _, page := range manual.All(t) {
		for _, code := range page.Inline {
			check(code.Place, strings.Fields(code.Text))
		}
	}
	if found == 0 {
		t.Error("the manual has no go command")
	}
}

// goPackage returns the folder that a go test or go run names, from the repository's root.
// A -C other than dev leads to a reader's own module, and a package in capitals is a placeholder.
func goPackage(words []string) (folder string, named bool) {
	module := "."
	if len(words) < 3 || words[0] != "go" {
		return "", false
	}
	if words = words[1:]; words[0] == "-C" && words[1] == "dev" {
		module, words = "dev", words[2:]
	}
	at := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "./") })
	if at < 0 || words[0] != "test" && words[0] != "run" {
		return "", false
	}
	folder = filepath.ToSlash(filepath.Join(module, words[at]))
	return folder, folder == strings.ToLower(folder) && !strings.HasSuffix(folder, "...")
}
