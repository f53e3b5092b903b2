package admin

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/maintenance"
)

// withLiveDatabase is for orders to running servers, which a new database would never pass on.
func (f databaseFlags) withLiveDatabase(ctx context.Context, work func(*database.DB) error) error {
	return withExistingDatabase(ctx, f.location(), func(db *database.DB) error {
		if err := db.CheckSchema(ctx); err != nil {
			return err
		}
		return work(db)
	})
}

// Announce is "tickhall announce".
type Announce struct {
	Database databaseFlags `embed:""`
	Message  string        `arg:"" help:"What players are told."`
}

// Help gives an example.
func (Announce) Help() string {
	return "Example:\n\n  tickhall announce \"Double gold until midnight\""
}

// Run carries the command out.
func (c Announce) Run(ctx context.Context, run *command.Streams) error {
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		if err := actorOn(db).Announce(ctx, c.Message); err != nil {
			return err
		}
		return printLine(run.Stdout, "Announced.")
	})
}

// Maintenance is "tickhall maintenance".
type Maintenance struct {
	Start  maintenanceStart  `cmd:"" help:"Warn players, and refuse new joins."`
	End    maintenanceEnd    `cmd:"" help:"Let everyone join again."`
	Status maintenanceStatus `cmd:"" help:"Say whether maintenance is on."`
}

// Help gives an example.
func (Maintenance) Help() string { return "Example:\n\n  tickhall maintenance status" }

type maintenanceStart struct {
	Database databaseFlags  `embed:""`
	Message  string         `arg:"" help:"What players are told."`
	CloseIn  *time.Duration `placeholder:"SPAN" help:"Save all but staff and send them away after this long, as in 5m or 0s (default: they play on)."`
}

func (maintenanceStart) Help() string {
	return "Example:\n\n  tickhall maintenance start \"Back at 14:00 UTC\" --close-in 5m"
}

func (c maintenanceStart) Run(ctx context.Context, run *command.Streams) error {
	plan := maintenance.Plan{Message: c.Message}
	if c.CloseIn != nil {
		if *c.CloseIn < 0 {
			return errors.New("--close-in is negative; write 0s to send players away at once")
		}
		plan.ClosesAt = time.Now().Add(*c.CloseIn)
	}
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		if err := actorOn(db).StartMaintenance(ctx, plan); err != nil {
			return err
		}
		return printMaintenance(run, &plan)
	})
}

type maintenanceEnd struct {
	Database databaseFlags `embed:""`
}

func (maintenanceEnd) Help() string { return "Example:\n\n  tickhall maintenance end" }

func (c maintenanceEnd) Run(ctx context.Context, run *command.Streams) error {
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		if err := actorOn(db).EndMaintenance(ctx); err != nil {
			return err
		}
		return printMaintenance(run, nil)
	})
}

type maintenanceStatus struct {
	Database databaseFlags `embed:""`
}

func (maintenanceStatus) Help() string { return "Example:\n\n  tickhall maintenance status" }

func (c maintenanceStatus) Run(ctx context.Context, run *command.Streams) error {
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		state, err := maintenance.Read(ctx, db)
		if err != nil {
			return err
		}
		return printMaintenance(run, state)
	})
}

func printMaintenance(run *command.Streams, state *maintenance.Plan) error {
	switch {
	case state == nil:
		return printLine(run.Stdout, "Maintenance is off.")
	case state.ClosesAt.IsZero():
		return printLine(run.Stdout, "Maintenance is on: %q. Those who play may go on.", state.Message)
	default:
		return printLine(run.Stdout, "Maintenance is on: %q. Play closes at %s UTC.", state.Message, state.ClosesAt.UTC().Format(time.DateTime))
	}
}
