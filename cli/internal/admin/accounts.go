package admin

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Accounts is "tickhall accounts".
type Accounts struct {
	List        accountsList        `cmd:"" help:"List accounts."`
	Show        accountsShow        `cmd:"" help:"Show one account."`
	Create      accountsCreate      `cmd:"" help:"Create an account."`
	Rename      accountsRename      `cmd:"" help:"Give an account another name."`
	SetPassword accountsSetPassword `cmd:"" help:"Set a password, and end the account's logins."`
	Ban         accountsBan         `cmd:"" help:"Ban an account, and disconnect its player."`
	Unban       accountsUnban       `cmd:"" help:"Lift a ban."`
	Mute        accountsMute        `cmd:"" help:"Keep an account out of all chat."`
	Unmute      accountsUnmute      `cmd:"" help:"Lift a mute."`
	Delete      accountsDelete      `cmd:"" help:"Delete an account and its characters for good."`
	Staff       accountsStaff       `cmd:"" help:"Mark an account as staff."`
	Reserve     accountsReserve     `cmd:"" help:"Keep players from registering names, and list those kept."`
	PruneGuests accountsPruneGuests `cmd:"" help:"Delete idle guests and their saves."`
	Import      accountsImport      `cmd:"" help:"Import the dedicated-server tutorial's account file."`
	OldHashes   accountsOldHashes   `cmd:"" help:"Count or expire the imported hashes that remain."`
}

// Help gives an example.
func (Accounts) Help() string { return "Example:\n\n  tickhall accounts list" }

// accountsFlags are common to the accounts commands.
type accountsFlags struct {
	Database databaseFlags `embed:""`
	Output   outputFlags   `embed:""`
}

func (f accountsFlags) with(ctx context.Context, work func(audit.Actor) error) error {
	return withExistingDatabase(ctx, f.Database.location(), onAccounts(ctx, work))
}

// withNew is for commands that may come before the server's first start.
func (f accountsFlags) withNew(ctx context.Context, run *command.Streams, work func(audit.Actor) error) error {
	at := f.Database.location()
	if at.Missing() {
		if err := printLine(run.Stderr, "Note: starting a new database in %s. If your server has one, give its --data or --database-url.", at.Dir); err != nil {
			return err
		}
	}
	return withDatabase(ctx, at, onAccounts(ctx, work))
}

// withUntouched is withNew for a dry run, which makes neither a database nor a schema.
func (f accountsFlags) withUntouched(ctx context.Context, run *command.Streams, work func(audit.Actor) error) error {
	at := f.Database.location()
	if at.Missing() {
		if err := printLine(run.Stderr, "Note: %s.", noDatabaseIn(at)); err != nil {
			return err
		}
		return withStandIn(ctx, onAccounts(ctx, work))
	}
	return withDatabase(ctx, at, func(db *database.DB) error {
		if schema, err := db.Schema(ctx); err == nil && schema.Version == 0 {
			return withStandIn(ctx, onAccounts(ctx, work))
		}
		return onAccounts(ctx, work)(db)
	})
}

// onAccounts creates the schema in a new database.
func onAccounts(ctx context.Context, work func(audit.Actor) error) func(*database.DB) error {
	return func(db *database.DB) error {
		if err := db.MigrateIfNew(ctx); err != nil {
			return err
		}
		return work(actorOn(db))
	}
}

type accountsList struct {
	Flags     accountsFlags `embed:""`
	Search    string        `arg:"" optional:"" help:"Part of the name of an account or of a character, or of an e-mail address."`
	Guests    bool          `help:"Only guests."`
	Staff     bool          `help:"Only staff."`
	Banned    bool          `help:"Only banned accounts."`
	OldHashes bool          `help:"Only imported accounts that have not logged in since."`
	Limit     int           `placeholder:"N" help:"At most this many."`
}

func (accountsList) Help() string { return "Example:\n\n  tickhall accounts list --banned" }

func (c accountsList) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		filter := account.Filter{Search: c.Search, Guests: c.Guests, Staff: c.Staff, Banned: c.Banned, OldHashes: c.OldHashes, Limit: c.Limit}
		list := c.Flags.Output.list(run.Stdout)
		page, rows := []account.Details{}, [][]string{{"ID", "NAME", "EMAIL", "LAST SEEN (UTC)", "NOTES"}}
		printPage := func() error {
			defer func() { page, rows = page[:0], rows[:0] }()
			return list.page(page, rows)
		}
		err := actor.Accounts.Each(ctx, filter, func(a account.Details) error {
			rows = append(rows, []string{fmt.Sprint(a.ID), a.Name, cmp.Or(a.Email, "-"), a.SeenAt.Format(minuteLayout), accountNotes(a)})
			if page = append(page, a); len(page) < rowsPerPage {
				return nil
			}
			return printPage()
		})
		if err == nil {
			err = printPage()
		}
		if err != nil {
			return err
		}
		return list.end()
	})
}

func accountNotes(a account.Details) string {
	var notes []string
	if a.Guest {
		notes = append(notes, "guest")
	} else if a.Password != "set" {
		notes = append(notes, a.Password+" password")
	}
	if a.Staff {
		notes = append(notes, "staff")
	}
	if a.Ban != nil {
		notes = append(notes, "banned "+banSpan(a.Ban))
	}
	return cmp.Or(strings.Join(notes, ", "), "-")
}

func banSpan(ban *account.Ban) string {
	if ban.Until.IsZero() {
		return "with no end"
	}
	return "until " + ban.Until.Format(minuteLayout+" MST")
}

// oneAccount is the part of a command that names an account.
type oneAccount struct {
	Flags   accountsFlags `embed:""`
	Account string        `arg:"" help:"A name, or an id written as id:42."`
}

type accountsShow struct {
	One oneAccount `embed:""`
}

func (accountsShow) Help() string { return "Example:\n\n  tickhall accounts show ada" }

func (c accountsShow) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.with(ctx, func(actor audit.Actor) error {
		a, err := actor.Accounts.Show(ctx, c.One.Account)
		if err != nil {
			return err
		}
		rows := [][]string{
			{"id", fmt.Sprint(a.ID)},
			{"name", a.Name},
			{"email", cmp.Or(a.Email, "-")},
			{"created", a.CreatedAt.Format(minuteLayout + " MST")},
			{"last seen", a.SeenAt.Format(minuteLayout + " MST")},
			{"notes", accountNotes(a)},
		}
		if a.Ban != nil {
			rows = append(rows, []string{"ban reason", cmp.Or(a.Ban.Reason, "-")})
		}
		if a.Imported != nil {
			rows = append(rows, []string{"imported keys", string(a.Imported)})
		}
		return c.One.Flags.Output.table(run.Stdout, a, rows)
	})
}
