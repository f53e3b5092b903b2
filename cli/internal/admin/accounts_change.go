package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/audit"
)

// change edits an account and reports it: done is what to call the edit.
func (f accountsFlags) change(ctx context.Context, run *command.Streams, done string, edit func(audit.Actor) (account.Details, error)) error {
	return f.with(ctx, f.reporting(run, done, edit))
}

func (f accountsFlags) reporting(run *command.Streams, done string, edit func(audit.Actor) (account.Details, error)) func(audit.Actor) error {
	return func(actor audit.Actor) error {
		a, err := edit(actor)
		if err != nil {
			return err
		}
		notes := ""
		if all := accountNotes(a); all != "-" {
			notes = ", " + all
		}
		return f.Output.sentence(run.Stdout, a, "%s %q (id %d%s).", done, a.Name, a.ID, notes)
	}
}

const passwordHelp = "The password is asked for, or read from the first line of standard input.\n\n"

type accountsCreate struct {
	Flags accountsFlags `embed:""`
	Name  string        `arg:"" help:"The new account's name. It may be a reserved one."`
	Staff bool          `help:"Mark it as staff."`
}

func (accountsCreate) Help() string {
	return passwordHelp + "Example:\n\n  tickhall accounts create ada --staff"
}

func (c accountsCreate) Run(ctx context.Context, run *command.Streams) error {
	password, err := askPassword(ctx, run)
	if err != nil {
		return err
	}
	return c.Flags.withNew(ctx, run, c.Flags.reporting(run, "Created", func(actor audit.Actor) (account.Details, error) {
		return actor.Create(ctx, c.Name, password, c.Staff)
	}))
}

type accountsRename struct {
	One     oneAccount `embed:""`
	NewName string     `arg:"" help:"The new name. It may be a reserved one."`
}

func (accountsRename) Help() string { return "Example:\n\n  tickhall accounts rename ada Lovelace" }

func (c accountsRename) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.change(ctx, run, "Renamed to", func(actor audit.Actor) (account.Details, error) {
		return actor.Rename(ctx, c.One.Account, c.NewName)
	})
}

type accountsSetPassword struct {
	One oneAccount `embed:""`
}

func (accountsSetPassword) Help() string {
	return passwordHelp + "Example:\n\n  tickhall accounts set-password ada"
}

func (c accountsSetPassword) Run(ctx context.Context, run *command.Streams) error {
	password, err := askPassword(ctx, run)
	if err != nil {
		return err
	}
	return c.One.Flags.change(ctx, run, "Set the password of", func(actor audit.Actor) (account.Details, error) {
		return actor.SetPassword(ctx, c.One.Account, password)
	})
}

type accountsBan struct {
	One    oneAccount   `embed:""`
	Reason string       `placeholder:"TEXT" help:"What the player is told."`
	For    command.Span `xor:"end" placeholder:"SPAN" help:"End the ban after this long, as in 12h or 7d."`
	Until  moment       `xor:"end" placeholder:"DATE" help:"End the ban at 2030-01-31 (UTC) or 2030-01-31T18:00:00+01:00."`
}

func (accountsBan) Help() string {
	return "With neither --for nor --until, the ban has no end.\n\nExample:\n\n  tickhall accounts ban mallory --reason \"speed hack\" --for 7d"
}

func (c accountsBan) Run(ctx context.Context, run *command.Streams) error {
	ban := account.Ban{Reason: c.Reason, Until: endOf(c.For, c.Until)}
	return c.One.Flags.change(ctx, run, "Banned", func(actor audit.Actor) (account.Details, error) {
		return actor.Ban(ctx, c.One.Account, ban)
	})
}

// endOf returns the time that --for or --until gave, or zero for no end.
func endOf(span command.Span, until moment) time.Time {
	if span != 0 {
		return time.Now().Add(time.Duration(span))
	}
	return time.Time(until)
}

type accountsUnban struct {
	One oneAccount `embed:""`
}

func (accountsUnban) Help() string { return "Example:\n\n  tickhall accounts unban mallory" }

func (c accountsUnban) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.change(ctx, run, "Unbanned", func(actor audit.Actor) (account.Details, error) {
		return actor.Unban(ctx, c.One.Account)
	})
}

type accountsDelete struct {
	One oneAccount `embed:""`
}

func (accountsDelete) Help() string { return "Example:\n\n  tickhall accounts delete id:42" }

func (c accountsDelete) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.change(ctx, run, "Deleted", func(actor audit.Actor) (account.Details, error) {
		return actor.Delete(ctx, c.One.Account)
	})
}

type accountsStaff struct {
	One    oneAccount `embed:""`
	Remove bool       `help:"Make it an ordinary account again."`
}

func (accountsStaff) Help() string { return "Example:\n\n  tickhall accounts staff ada" }

func (c accountsStaff) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.change(ctx, run, "Updated", func(actor audit.Actor) (account.Details, error) {
		return actor.SetStaff(ctx, c.One.Account, !c.Remove)
	})
}

type accountsReserve struct {
	Flags  accountsFlags `embed:""`
	Names  []string      `arg:"" optional:"" help:"Names to reserve, in every case and spelling."`
	Remove bool          `help:"Free the names instead."`
}

func (accountsReserve) Help() string {
	return "An account that has one of the names keeps it.\n\nExample:\n\n  tickhall accounts reserve admin moderator"
}

func (c accountsReserve) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.withNew(ctx, run, func(actor audit.Actor) error {
		edit, action := actor.Accounts.Reserve, "reserve names"
		if c.Remove {
			edit, action = actor.Accounts.Unreserve, "free names"
		}
		err := edit(ctx, c.Names)
		if err == nil && len(c.Names) > 0 {
			err = actor.Note(ctx, action, fmt.Sprintf("%q", c.Names))
		}
		if err != nil {
			return err
		}
		reserved, err := actor.Accounts.Reserved(ctx)
		if err != nil {
			return err
		}
		rows := [][]string{{"RESERVED"}}
		for _, name := range reserved {
			rows = append(rows, []string{name})
		}
		return c.Flags.Output.table(run.Stdout, listed(reserved), rows)
	})
}

type accountsPruneGuests struct {
	Flags  accountsFlags `embed:""`
	Idle   command.Span  `default:"90d" placeholder:"SPAN" help:"How long a guest has not logged in."`
	DryRun bool          `help:"Only count them."`
}

func (accountsPruneGuests) Help() string {
	return "Example:\n\n  tickhall accounts prune-guests --idle 30d --dry-run"
}

func (c accountsPruneGuests) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		count, err := actor.Accounts.PruneGuests(ctx, time.Duration(c.Idle), c.DryRun)
		if count > 0 && !c.DryRun {
			err = errors.Join(err, actor.Note(ctx, "prune guests", plural(count, "guest", "guests")))
		}
		if err != nil {
			return err
		}
		done := "Deleted"
		if c.DryRun {
			done = "Would delete"
		}
		return c.Flags.Output.sentence(run.Stdout, map[string]any{"guests": count, "dry_run": c.DryRun},
			"%s %s.", done, plural(count, "idle guest", "idle guests"))
	})
}
