package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
	"github.com/tickhall/tickhall/cli/internal/shell"
)

type newCommand struct {
	Dir      string `arg:"" help:"The game's folder. Nothing in it is ever overwritten."`
	Template string `default:"top_down" enum:"top_down,platformer,3d,rpc,rpg,arena" help:"The kind of game: ${enum}."`
	Go       bool   `help:"Add a Go module with rules of its own, in server/."`
	Source   string `placeholder:"DIR|URL" help:"For --go: a checkout of Tickhall, or a git URL of it. Its module is not published."`
}

func (*newCommand) Help() string {
	return "Example:\n\n  tickhall new \"my game\" --template platformer\n  tickhall new shop --go --source ~/src/tickhall"
}

func (c *newCommand) Run(ctx context.Context, run *invocation) error {
	if err := c.check(); err != nil {
		return err
	}
	project, serve := scaffold.Project{Dir: shell.ExpandHome(c.Dir), Template: c.Template}, "tickhall serve"
	var err error
	if c.Go {
		fmt.Fprintln(run.Stderr, "Setting up the Go module. The first time, that downloads its libraries.")
		serve = "go -C server run . serve --data ../tickhall-data --levels ../levels"
		err = scaffold.NewWithGo(ctx, project, shell.ExpandHome(c.Source))
	} else {
		err = scaffold.New(project)
	}
	if err != nil {
		return err
	}
	if c.Source != "" && !c.Go {
		fmt.Fprintln(run.Stderr, "--source is only for --go, so the game has no Go module.")
	}
	fmt.Fprintf(run.Stdout, "Made %s. Start its server:\n\n", project.Name())
	if dir := filepath.Clean(project.Dir); dir != "." {
		fmt.Fprintf(run.Stdout, "  cd %s\n", shell.Quote(dir, runtime.GOOS))
	}
	fmt.Fprintf(run.Stdout, "  %s\n\nThen open project.godot in Godot and press F5. Its README.md says how to get a second player.\n", serve)
	return nil
}

func (c *newCommand) check() error {
	switch {
	case c.Dir == "":
		return errors.New("the folder's name is empty; name a new folder, or \".\" for this one")
	case c.Go && c.Template == "rpc":
		return errors.New("a game on the template rpc has its rules in GDScript; leave --go out, or pick another template")
	case c.Go && c.Source == "":
		return errors.New("--go needs --source, the folder of a checkout of Tickhall or a git URL of it, because its module is not published")
	}
	return nil
}
