package admin

import (
	"context"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

type recordsMend struct {
	Flags  accountsFlags `embed:""`
	Key    string        `arg:"" help:"The record's key. That of a keyed room's save is @rooms/LEVEL/KEY."`
	Path   string        `arg:"" optional:"" help:"A value in it, such as gold or crops[2]."`
	To     string        `placeholder:"VALUE" help:"Set that value, written as in GDScript."`
	Remove bool          `help:"Remove that value."`
	Reset  bool          `help:"Delete the whole record, so that it starts anew."`
}

func (recordsMend) Help() string {
	return "It makes one change, and writes what was there before into the audit log.\n\n" +
		"Example:\n\n  tickhall records mend guilds/7 gold --to 100"
}

func (c recordsMend) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		change, err := actor.MendRecord(ctx, c.Key, savetext.Mending{Path: c.Path, To: c.To, Remove: c.Remove, Reset: c.Reset})
		if err != nil {
			return err
		}
		return c.Flags.Output.sentence(run.Stdout, change, "Mended %q: %s.", change.Key, change.Detail)
	})
}
