package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
	"github.com/tickhall/tickhall/internal/version"
)

func init() {
	addCommand[newCommand]("new", "Make a game that runs at once.")
	addCommand[addonCommand]("addon", "Put the add-on into a Godot project.")
}

type newCommand struct {
	Dir      string `arg:"" help:"The game's folder. Nothing in it is ever overwritten."`
	Template string `default:"top_down" enum:"top_down,platformer,3d,rpc" help:"The kind of game: ${enum}."`
	Go       bool   `help:"Add a Go module with rules of its own, in server/."`
	Source   string `placeholder:"DIR|URL" help:"For --go: a checkout of Tickhall, or a git URL of it. Its module is not published."`
}

func (*newCommand) Help() string {
	return "Example:\n\n  tickhall new \"my game\" --template platformer\n  tickhall new shop --go --source ~/src/tickhall"
}

func (c *newCommand) Run(ctx context.Context, run *invocation) error {
	project, serve := scaffold.Project{Dir: c.Dir, Template: c.Template}, "tickhall serve"
	var err error
	switch {
	case !c.Go:
		err = scaffold.New(project)
	case c.Template == "rpc":
		err = errors.New("a game on the template rpc has its rules in GDScript; leave --go out, or pick another template")
	case c.Source == "":
		err = errors.New("--go needs --source, the folder of a checkout of Tickhall or a git URL of it, because its module is not published")
	default:
		err, serve = scaffold.NewWithGo(ctx, project, c.Source), "go -C server run . serve --data ../tickhall-data --levels ../levels"
	}
	if err != nil {
		return err
	}
	if !c.Go && c.Template != "rpc" {
		serve += " --levels levels"
	}
	fmt.Fprintf(run.Stdout, "Made %s. Start its server:\n\n  cd %q\n  %s\n\n"+
		"Then open project.godot in Godot and press F5. Its README.md says how to get a second player.\n", project.Name(), c.Dir, serve)
	return nil
}

type addonCommand struct {
	Install addonInstallCommand `cmd:"" help:"Add the add-on to a project and enable it, or upgrade it."`
}

type addonInstallCommand struct {
	Project string `arg:"" help:"The folder of project.godot. Close it in the editor first."`
}

func (*addonInstallCommand) Help() string { return "Example:\n\n  tickhall addon install \"my game\"" }

func (c *addonInstallCommand) Run(run *invocation) error {
	upgraded, err := scaffold.InstallAddon(c.Project)
	if err != nil {
		return err
	}
	fmt.Fprintf(run.Stdout, "Tickhall %s is installed and enabled in %s.\n", version.Number, c.Project)
	if upgraded {
		fmt.Fprintf(run.Stdout, "The add-on that was there is kept in %s, until the next upgrade.\n", scaffold.PreviousAddon)
	}
	return nil
}
