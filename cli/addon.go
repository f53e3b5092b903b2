package cli

import (
	"fmt"
	"path/filepath"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
	"github.com/tickhall/tickhall/cli/internal/shell"
	"github.com/tickhall/tickhall/internal/config/version"
)

type addonCommand struct {
	Install addonInstallCommand `cmd:"" help:"Add the add-on to a project and enable it, or upgrade it."`
}

func (c *addonCommand) Help() string { return c.Install.Help() }

type addonInstallCommand struct {
	Project string `arg:"" help:"The folder of project.godot. Close it in the editor first."`
}

func (*addonInstallCommand) Help() string { return "Example:\n\n  tickhall addon install \"my game\"" }

func (c *addonInstallCommand) Run(run *invocation) error {
	project, err := filepath.Abs(shell.ExpandHome(c.Project))
	if err != nil {
		return err
	}
	done, err := scaffold.InstallAddon(project)
	if err != nil {
		return err
	}
	fmt.Fprintf(run.Stdout, "Tickhall %s is installed and enabled in %s.\n", version.Number, project)
	if done.Replaced {
		fmt.Fprintf(run.Stdout, "The add-on that was there is kept in %s, until the next upgrade.\n", scaffold.PreviousAddon)
	}
	for _, file := range done.Renewed {
		fmt.Fprintf(run.Stdout, "%s is now that of %s.\n", file, version.Number)
	}
	for _, file := range done.Edited {
		fmt.Fprintf(run.Stdout, "You have changed %s, so it stays. Compare it with %[1]s.new, which is that of %s.\n", file, version.Number)
	}
	if done.OutdatedGodot != "" {
		fmt.Fprintf(run.Stdout, "The project was last saved by Godot %s. Open it in 4.4 or later, which the add-on needs.\n", done.OutdatedGodot)
	}
	return nil
}
