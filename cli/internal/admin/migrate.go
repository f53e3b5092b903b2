package admin

import (
	"context"
	"errors"
	"fmt"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Migrate is "tickhall migrate".
type Migrate struct {
	Up     migrateUp     `cmd:"" help:"Apply every pending migration."`
	Status migrateStatus `cmd:"" help:"List the migrations, and which are applied."`
	Down   migrateDown   `cmd:"" help:"Undo the last migration."`
	Copy   migrateCopy   `cmd:"" help:"Copy all data into an empty SQLite or Postgres database, and verify it."`
}

// Help gives an example.
func (Migrate) Help() string { return "Example:\n\n  tickhall migrate status" }

type migrateUp struct {
	Database databaseFlags `embed:""`
}

func (migrateUp) Help() string {
	return "It is safe to run twice, and from several machines at once.\n\nExample:\n\n  tickhall migrate up --database-url postgres://tickhall@db/tickhall"
}

func (c migrateUp) Run(ctx context.Context, run *command.Streams) error {
	return withDatabase(ctx, c.Database.location(), func(db *database.DB) error {
		applied, err := db.MigrateUp(ctx)
		for _, migration := range applied {
			err = errors.Join(err, printLine(run.Stdout, "Applied %s.", migration.Name))
		}
		if err != nil {
			return err
		}
		return printLine(run.Stdout, "The %s is up to date.", db)
	})
}

type migrateStatus struct {
	Database databaseFlags `embed:""`
	Output   outputFlags   `embed:""`
}

func (migrateStatus) Help() string { return "Example:\n\n  tickhall migrate status" }

func (c migrateStatus) Run(ctx context.Context, run *command.Streams) error {
	at := c.Database.location()
	if at.Missing() {
		return withStandIn(ctx, func(db *database.DB) error { return c.print(ctx, run, db, errors.New(noDatabaseIn(at))) })
	}
	return withDatabase(ctx, at, func(db *database.DB) error { return c.print(ctx, run, db, db.CheckSchema(ctx)) })
}

func (c migrateStatus) print(ctx context.Context, run *command.Streams, db *database.DB, advice error) error {
	schema, err := db.Schema(ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"VERSION", "MIGRATION", "STATE"}}
	for _, migration := range schema.Migrations {
		state := "pending"
		if migration.Applied {
			state = "applied"
		}
		rows = append(rows, []string{fmt.Sprint(migration.Version), migration.Name, state})
	}
	if err := c.Output.table(run.Stdout, schema, rows); err != nil || advice == nil {
		return err
	}
	return printLine(run.Stderr, "Note: %s.", advice)
}

type migrateDown struct {
	Database databaseFlags `embed:""`
	LoseData bool          `help:"Go on even if the migration's tables hold data, which is deleted."`
}

func (migrateDown) Help() string {
	return "Stop the servers first.\n\nExample:\n\n  tickhall migrate down"
}

func (c migrateDown) Run(ctx context.Context, run *command.Streams) error {
	return withExistingDatabase(ctx, c.Database.location(), func(db *database.DB) error {
		undone, err := db.MigrateDown(ctx, c.LoseData)
		if err != nil {
			return err
		}
		return printLine(run.Stdout, "Undid %s.", undone.Name)
	})
}

type migrateCopy struct {
	Database      databaseFlags `embed:""`
	ToData        string        `placeholder:"DIR" help:"Copy into SQLite in this folder."`
	ToDatabaseURL string        `name:"to-database-url" secret:"" placeholder:"URL" help:"Copy into this Postgres database."`
	Output        outputFlags   `embed:""`
}

func (migrateCopy) Help() string {
	return "--data or --database-url names the source. The copy is of one moment, so it also serves as a backup of a running server.\n\n" +
		"Example:\n\n  tickhall migrate copy --data tickhall-data --to-database-url postgres://tickhall@db/tickhall"
}

func (c migrateCopy) Run(ctx context.Context, run *command.Streams) error {
	if (c.ToData == "") == (c.ToDatabaseURL == "") {
		return errors.New("name the target with either --to-data DIR or --to-database-url URL")
	}
	return withExistingDatabase(ctx, c.Database.location(), func(from *database.DB) error {
		return withDatabase(ctx, database.Location{URL: c.ToDatabaseURL, Dir: c.ToData}, func(to *database.DB) error {
			copied, err := database.Copy(ctx, from, to)
			if err != nil {
				return err
			}
			rows := [][]string{{"TABLE", "ROWS"}}
			for _, table := range copied {
				rows = append(rows, []string{table.Table, fmt.Sprint(table.Rows)})
			}
			if err := c.Output.table(run.Stdout, copied, rows); err != nil {
				return err
			}
			return printLine(run.Stderr, "Copied the %s into the %s, and verified every row.", from, to)
		})
	})
}
