package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/moderation"
)

type accountsMute struct {
	One    oneAccount   `embed:""`
	Reason string       `placeholder:"TEXT" help:"What the player is told."`
	For    command.Span `xor:"end" placeholder:"SPAN" help:"End the mute after this long, as in 12h or 7d."`
	Until  moment       `xor:"end" placeholder:"DATE" help:"End the mute at 2030-01-31 (UTC) or 2030-01-31T18:00:00+01:00."`
}

func (accountsMute) Help() string {
	return "With neither --for nor --until, the mute has no end. It closes the reports about the account.\n\n" +
		"Example:\n\n  tickhall accounts mute mallory --reason spam --for 1d"
}

func (c accountsMute) Run(ctx context.Context, run *command.Streams) error {
	mute := moderation.Mute{Reason: c.Reason, Until: endOf(c.For, c.Until)}
	return c.One.Flags.change(ctx, run, "Muted", func(actor audit.Actor) (account.Details, error) {
		return actor.Mute(ctx, c.One.Account, mute)
	})
}

type accountsUnmute struct {
	One oneAccount `embed:""`
}

func (accountsUnmute) Help() string { return "Example:\n\n  tickhall accounts unmute mallory" }

func (c accountsUnmute) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.change(ctx, run, "Unmuted", func(actor audit.Actor) (account.Details, error) {
		return actor.Unmute(ctx, c.One.Account)
	})
}

// Reports is "tickhall reports".
type Reports struct {
	List  reportsList  `cmd:"" help:"List reported chat lines, newest first."`
	Close reportsClose `cmd:"" help:"Take a report off the list, with every other of the same line."`
}

// Help gives an example.
func (Reports) Help() string { return "Example:\n\n  tickhall reports list" }

type reportsList struct {
	Flags   accountsFlags `embed:""`
	Account string        `arg:"" optional:"" help:"Only the lines of this account: a name, or an id written as id:42."`
	Closed  bool          `help:"Closed reports too."`
	Limit   int           `default:"100" placeholder:"N" help:"At most this many."`
}

func (reportsList) Help() string { return "Example:\n\n  tickhall reports list mallory --closed" }

func (c reportsList) Run(ctx context.Context, run *command.Streams) error {
	if c.Limit < 1 {
		return errLimit
	}
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		filter := moderation.Filter{WithClosed: c.Closed, Limit: c.Limit}
		if c.Account != "" {
			sender, err := actor.Accounts.Show(ctx, c.Account)
			if err != nil {
				return err
			}
			filter.Sender = sender.ID
		}
		reports, err := moderation.Reports(ctx, actor.DB, filter)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "WHEN (UTC)", "STATE", "SENT BY", "ACCOUNT", "CHANNEL", "LINE", "REPORTED BY", "REASON"}}
		for _, r := range reports {
			state := "open"
			if r.Closed {
				state = "closed"
			}
			rows = append(rows, []string{
				fmt.Sprint(r.ID), r.At.Format(minuteLayout), state, r.SenderName, fmt.Sprintf("id:%d", r.Sender), r.Channel, r.Text, r.ReporterName, cmp.Or(r.Reason, "-"),
			})
		}
		return c.Flags.Output.table(run.Stdout, listed(reports), rows)
	})
}

var errLimit = errors.New("--limit must be 1 or more")

type reportsClose struct {
	Flags accountsFlags `embed:""`
	ID    int64         `arg:"" help:"The report's id."`
}

func (reportsClose) Help() string { return "Example:\n\n  tickhall reports close 7" }

func (c reportsClose) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		report, err := actor.CloseReport(ctx, c.ID)
		if err != nil {
			return err
		}
		return c.Flags.Output.sentence(run.Stdout, report, "Closed report %d, about %q.", report.ID, report.SenderName)
	})
}
