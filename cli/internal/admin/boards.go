package admin

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/boards"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Boards is "tickhall boards".
type Boards struct {
	List   boardsList   `cmd:"" help:"List the leaderboards."`
	Show   boardsShow   `cmd:"" help:"Print a leaderboard's rows."`
	Remove boardsRemove `cmd:"" help:"Remove a character's score."`
}

// Help gives an example.
func (Boards) Help() string { return "Example:\n\n  tickhall boards show kills" }

type boardsList struct {
	Database databaseFlags `embed:""`
	Output   outputFlags   `embed:""`
}

func (boardsList) Help() string { return "Example:\n\n  tickhall boards list" }

func (c boardsList) Run(ctx context.Context, run *command.Streams) error {
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		found, err := boards.List(ctx, db, "", math.MaxInt32, time.Now())
		if err != nil {
			return err
		}
		rows := [][]string{{"NAME", "KEEP", "RESETS", "NEXT RESET"}}
		for _, b := range found {
			rows = append(rows, []string{b.Name, b.Keep, b.Resets, periodTime(b.EndsAt)})
		}
		return c.Output.table(run.Stdout, listed(found), rows)
	})
}

func periodTime(seconds int64) string {
	if seconds == 0 {
		return "-"
	}
	return time.Unix(seconds, 0).UTC().Format("2006-01-02 15:04 MST")
}

type periodFlags struct {
	Board      string `arg:"" help:"The leaderboard's name."`
	PeriodsAgo int64  `placeholder:"N" help:"Take a past period: 1 is the one before the present."`
}

type boardsShow struct {
	Database databaseFlags `embed:""`
	Output   outputFlags   `embed:""`
	Period   periodFlags   `embed:""`
	Count    int64         `default:"20" placeholder:"N" help:"How many rows to print, up to 100."`
	Skip     int64         `placeholder:"N" xor:"start" help:"Start after this rank."`
	Around   string        `placeholder:"NAME" xor:"start" help:"Print the rows around this character's."`
}

func (boardsShow) Help() string { return "Example:\n\n  tickhall boards show kills --around ada" }

func (c boardsShow) Run(ctx context.Context, run *command.Streams) error {
	query := service.BoardQuery{Board: c.Period.Board, PeriodsAgo: c.Period.PeriodsAgo, Count: c.Count, Skip: c.Skip, Around: c.Around}
	if c.Around != "" {
		query.Count /= 2
	}
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		read, err := boards.Inspect(ctx, db, query, time.Now())
		if err != nil {
			return err
		}
		heading := plural(read.Size, "player", "players")
		if read.EndsAt != 0 {
			heading += fmt.Sprintf(" in period %d, from %s to %s", read.Number, periodTime(read.StartsAt), periodTime(read.EndsAt))
		}
		rows := [][]string{{heading + "."}, {"RANK", "NAME", "SCORE"}}
		for _, row := range read.Rows {
			rows = append(rows, []string{fmt.Sprint(row.Rank), row.Name, fmt.Sprint(row.Score)})
		}
		return c.Output.table(run.Stdout, read, rows)
	})
}

type boardsRemove struct {
	Database  databaseFlags `embed:""`
	Output    outputFlags   `embed:""`
	Period    periodFlags   `embed:""`
	Character string        `arg:"" help:"A character's name, or id:NUMBER."`
}

func (boardsRemove) Help() string { return "Example:\n\n  tickhall boards remove kills ada" }

func (c boardsRemove) Run(ctx context.Context, run *command.Streams) error {
	return c.Database.withLiveDatabase(ctx, func(db *database.DB) error {
		removed, err := actorOn(db).RemoveScore(ctx, c.Period.Board, c.Period.PeriodsAgo, c.Character)
		if err != nil {
			return err
		}
		return c.Output.sentence(run.Stdout, removed, "Removed the score %d from %q.", removed.Score, removed.Board)
	})
}
