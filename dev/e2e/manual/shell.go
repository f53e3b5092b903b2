package manual

import (
	"path"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// Command is one simple command of a shell block, without its quotes, variables and redirections.
type Command struct {
	Place
	Words []string
}

// Commands returns each command of a shell block, those in pipes and substitutions too.
func (b Block) Commands() ([]Command, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(b.Code), "")
	if err != nil {
		return nil, err
	}
	var commands []Command
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		command := Command{Place: b.Place}
		command.Line += int(call.Pos().Line()) - 1
		for _, word := range call.Args {
			command.Words = append(command.Words, b.unquoted(word))
		}
		commands = append(commands, command)
	}
	return commands, nil
}

// A word that only a running shell could expand stays as it was written.
func (b Block) unquoted(word *syntax.Word) string {
	fields, err := expand.Fields(&expand.Config{NoUnset: true}, word)
	if err != nil || len(fields) != 1 {
		return b.Code[word.Pos().Offset():word.End().Offset()]
	}
	return fields[0]
}

var (
	// launcher matches all that may stand before the program's name.
	launcher = regexp.MustCompile(`^(ssh \S+ )?(sudo (-u \S+ |-\S+ |\w+=\S+ )*)?(docker compose (.* )?(exec|run) (-\S+ )*\S+ |kubectl .* -- )?$`)
	// goRun matches the ways to run the stock program, or a game's own, from source.
	goRun = regexp.MustCompile(`^go (-C \S+ )?run (\.|\./cmd/tickhall|\./examples/\w+)$`)
)

// Tickhall returns the arguments that the command gives to tickhall, if it runs that.
func (c Command) Tickhall() (args []string, ok bool) {
	before := ""
	for i, word := range c.Words {
		if path.Base(word) == "tickhall" && launcher.MatchString(before) && !strings.HasSuffix(before, " -u ") || goRun.MatchString(before+word) {
			return c.Words[i+1:], true
		}
		before += word + " "
	}
	return nil, false
}
