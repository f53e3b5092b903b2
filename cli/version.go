package cli

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/config/version"
)

type versionCommand struct{}

func (versionCommand) Help() string { return "Example:\n\n  tickhall version" }

func (versionCommand) Run(run *invocation) error {
	_, err := fmt.Fprintln(run.Stdout, "tickhall", version.Number)
	return err
}
