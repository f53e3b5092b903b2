package admin

import (
	"cmp"
	"context"
	"strings"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/deliveries"
)

// Deliveries is "tickhall deliveries".
type Deliveries struct {
	List deliveriesList `cmd:"" help:"List the deliveries that wait for a character."`
	Send deliveriesSend `cmd:"" help:"Send a character a delivery, such as a refund."`
}

// Help gives an example.
func (Deliveries) Help() string { return "Example:\n\n  tickhall deliveries list ada" }

type deliveriesList struct {
	One oneCharacter `embed:""`
}

func (deliveriesList) Help() string { return "Example:\n\n  tickhall deliveries list ada" }

func (c deliveriesList) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.with(ctx, func(actor audit.Actor) error {
		recipient, err := character.Resolve(ctx, actor.DB, c.One.Character)
		if err != nil {
			return err
		}
		waiting, err := deliveries.Show(ctx, actor.DB, recipient.ID, 0)
		if err != nil {
			return err
		}
		rows := [][]string{{"SENT (UTC)", "FROM", "RETURNED", "VALUE"}}
		for _, d := range waiting {
			rows = append(rows, []string{d.SentAt.Format(minuteLayout), cmp.Or(d.SenderName, "-"), cmp.Or(d.Returned, "-"), strings.Join(strings.Fields(d.Value), " ")})
		}
		return c.One.Flags.Output.table(run.Stdout, listed(waiting), rows)
	})
}

type deliveriesSend struct {
	One   oneCharacter `embed:""`
	Value string       `arg:"" help:"A Dictionary, written as in GDScript. The game's rules say what it means."`
}

func (deliveriesSend) Help() string {
	return "The character may be playing or away. It cannot be taken back.\n\n" +
		"Example:\n\n  tickhall deliveries send ada '{\"gold\": 100}'"
}

func (c deliveriesSend) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Sent to", func(actor audit.Actor) (audit.CharacterChange, error) {
		return actor.Deliver(ctx, c.One.Character, c.Value)
	})
}
