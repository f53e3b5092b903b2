package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// variable returns a variable's value without outer space, such as the CR of a settings file from Windows.
func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// ignoreBlankVariables makes NAME= mean the default, as it does in the files of Compose and systemd.
func ignoreBlankVariables(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok {
			value.Tag.Envs = slices.DeleteFunc(slices.Clone(value.Tag.Envs), func(name string) bool {
				_, set := os.LookupEnv(name)
				return set && variable(name) == ""
			})
		}
		return next(nil)
	})
}

// trimmedVariable replaces a value that kong would take with the space around it.
func trimmedVariable(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	for _, name := range flag.Tag.Envs {
		if raw, set := os.LookupEnv(name); set {
			if raw != variable(name) {
				return variable(name), nil
			}
			break
		}
	}
	return nil, nil
}
