package admin

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/records"
)

// Records is "tickhall records".
type Records struct {
	List     recordsList     `cmd:"" help:"List records."`
	Show     recordsShow     `cmd:"" help:"Show one record."`
	Mend     recordsMend     `cmd:"" help:"Change a record, or the save of a keyed room that is closed."`
	Counters recordsCounters `cmd:"" help:"List the counters that are not zero."`
}

// Help gives an example.
func (Records) Help() string { return "Example:\n\n  tickhall records list guilds/" }

// keyRange is the part of a command that lists keys.
type keyRange struct {
	Flags  accountsFlags `embed:""`
	Prefix string        `arg:"" optional:"" help:"Only keys that start with this."`
}

func printRange[T any](
	ctx context.Context, run *command.Streams, of keyRange, headings []string,
	read func(context.Context, database.Querier, service.RecordRange) ([]T, string, error), cells func(T) []string,
) error {
	return of.Flags.with(ctx, func(actor audit.Actor) error {
		list, wanted := of.Flags.Output.list(run.Stdout), service.RecordRange{Prefix: of.Prefix}
		items, rows := []T{}, [][]string{headings}
		for {
			page, next, err := read(ctx, actor.DB, wanted)
			if err != nil {
				return err
			}
			for _, item := range page {
				items, rows = append(items, item), append(rows, cells(item))
			}
			if next == "" || len(items) >= rowsPerPage {
				if err := list.page(items, rows); err != nil {
					return err
				}
				items, rows = items[:0], rows[:0]
			}
			if wanted.After = next; next == "" {
				return list.end()
			}
		}
	})
}

type recordsList struct {
	Keys keyRange `embed:""`
}

func (recordsList) Help() string { return "Example:\n\n  tickhall records list guilds/" }

func (c recordsList) Run(ctx context.Context, run *command.Streams) error {
	return printRange(ctx, run, c.Keys, []string{"KEY", "VERSION", "BYTES", "PUBLIC"}, records.ShowPage, func(r records.Shown) []string {
		return []string{r.Key, fmt.Sprint(r.Version), fmt.Sprint(r.Bytes), fmt.Sprint(r.Public)}
	})
}

type recordsCounters struct {
	Keys keyRange `embed:""`
}

func (recordsCounters) Help() string { return "Example:\n\n  tickhall records counters" }

func (c recordsCounters) Run(ctx context.Context, run *command.Streams) error {
	return printRange(ctx, run, c.Keys, []string{"KEY", "VALUE"}, records.ShowCounters, func(c records.Counter) []string {
		return []string{c.Key, fmt.Sprint(c.Value)}
	})
}

type recordsShow struct {
	Flags accountsFlags `embed:""`
	Key   string        `arg:"" help:"The record's key."`
}

func (recordsShow) Help() string { return "Example:\n\n  tickhall records show guilds/7" }

func (c recordsShow) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		record, err := records.Show(ctx, actor.DB, c.Key)
		if err != nil {
			return err
		}
		err = c.Flags.Output.table(run.Stdout, record, [][]string{
			{"key", record.Key}, {"version", fmt.Sprint(record.Version)}, {"bytes", fmt.Sprint(record.Bytes)}, {"public", fmt.Sprint(record.Public)},
		})
		if err != nil || c.Flags.Output.JSON {
			return err
		}
		return printLine(run.Stdout, "\n%s", record.Value)
	})
}
