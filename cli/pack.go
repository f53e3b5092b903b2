package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tickhall/tickhall/cli/internal/export"
	"github.com/tickhall/tickhall/gameserver/daemon"
	"github.com/tickhall/tickhall/internal/simulation/level"
)

// usualPack is where a server looks for the game, in its folder of levels.
const usualPack = "game.pck"

type packCommand struct {
	Project string `default:"." placeholder:"DIR" help:"The folder of project.godot."`
	Levels  string `placeholder:"DIR" help:"Folder of exported levels, which the pack must match (default: levels in the project)."`
	// TICKHALL_OUT is the folder of an export, so this flag does not read it.
	Out     string        `env:"TICKHALL_PACK" placeholder:"FILE" help:"The pack to write (default: game.pck among the levels, where a server finds it)."`
	Godot   string        `default:"godot" env:"TICKHALL_GODOT,GODOT" placeholder:"PATH" help:"Godot 4.5 or later. It needs no export templates."`
	Timeout time.Duration `default:"10m" help:"How long Godot may take."`
	Size    levelSizeFlag `embed:""`
}

func (*packCommand) Help() string {
	return "The pack holds your room scripts whole, so give it to no player.\n\nExample:\n\n  tickhall pack"
}

func (c *packCommand) Run(ctx context.Context, run *invocation) error {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, fmt.Errorf("it took over %v; raise --timeout", c.Timeout))
	defer cancel()
	folder := cmp.Or(c.Levels, filepath.Join(strings.TrimSuffix(c.Project, "project.godot"), usualLevels))
	out := cmp.Or(c.Out, filepath.Join(folder, usualPack))
	if !strings.EqualFold(filepath.Ext(out), ".pck") {
		return fmt.Errorf("--out is %s; give it a file name that ends in .pck", out)
	}
	err := export.Pack(ctx, export.PackJob{Godot: c.Godot, Project: c.Project, Out: out, Check: func(executable, pack string) error {
		levels, err := level.Open(level.Config{Dir: folder, MaxSize: c.Size.MaxLevelFile, Logger: slog.New(slog.DiscardHandler)})
		if err == nil {
			err = daemon.CheckPack(ctx, daemon.Scripts{Godot: executable, Game: pack}, levels)
		}
		if err != nil {
			return fmt.Errorf("%s was not written: %s", out, strings.ReplaceAll(err.Error(), pack, out))
		}
		return nil
	}})
	if err == nil {
		fmt.Fprintln(run.Stdout, out)
	}
	return err
}

// gameFor returns the game of a server that was given none: the project that it runs
// in or that holds its levels, or else the pack among those.
func gameFor(levels string) string {
	for _, folder := range []string{".", filepath.Join(levels, "..")} {
		if _, err := os.Stat(filepath.Join(folder, "project.godot")); err == nil {
			return folder
		}
	}
	return filepath.Join(levels, usualPack)
}
