package admin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/audit"
)

type accountsImport struct {
	Flags             accountsFlags `embed:""`
	File              string        `arg:"" help:"The authentication server's PlayerIDs.json or PlayerData.json."`
	DryRun            bool          `help:"Report what would be imported, and import nothing."`
	Rounds            uint32        `placeholder:"N" help:"How many rounds the server hashed (default: try each up to 262144)."`
	ClientSent        string        `enum:"either,sha256,password" default:"either" help:"What the client sent: the password's sha256, the password, or either."`
	AllowHexPasswords bool          `help:"Accept passwords of 64 hex digits, so that a password's SHA-256 may work in its place."`
	MaxAccountFile    int64         `default:"536870912" placeholder:"BYTES" help:"Most bytes in the file."`
}

func (accountsImport) Help() string {
	return "Players keep their passwords. It is one transaction, and running it twice changes nothing.\n\n" +
		"Example:\n\n  tickhall accounts import PlayerIDs.json --dry-run"
}

func (c accountsImport) Run(ctx context.Context, run *command.Streams) error {
	file, err := c.read()
	if err != nil {
		return err
	}
	options := account.ImportOptions{DryRun: c.DryRun, Scheme: password.Scheme{
		Rounds: int(c.Rounds), SkipRaw: c.ClientSent == "sha256", SkipPrehashed: c.ClientSent == "password", AllowHex: c.AllowHexPasswords,
	}}
	if _, watched := terminalOf(run.Stderr); watched {
		options.Progress = progressBar(run.Stderr)
	}
	with := c.Flags.withNew
	if c.DryRun {
		with = c.Flags.withUntouched
	}
	return with(ctx, run, func(actor audit.Actor) error {
		report, err := actor.Accounts.Import(ctx, file, options)
		if err != nil {
			return fmt.Errorf("%s: %w. Nothing was imported", c.File, err)
		}
		return c.Flags.Output.table(run.Stdout, report, importSummary(report))
	})
}

func (c accountsImport) read() (content []byte, err error) {
	file, err := os.Open(c.File)
	if err != nil {
		return nil, fmt.Errorf("cannot read the account file: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	limit := min(c.MaxAccountFile, math.MaxInt64-1)
	tooLarge := fmt.Errorf("%s is over the limit of %d bytes; if it is the right file, raise --max-account-file", c.File, limit)
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	// A pipe has no size to ask for.
	if content, err = io.ReadAll(io.LimitReader(file, limit+1)); err != nil {
		return nil, fmt.Errorf("cannot read the account file: %w", err)
	}
	if int64(len(content)) > limit {
		return nil, tooLarge
	}
	return content, nil
}

func importSummary(report account.ImportReport) [][]string {
	var lines [][]string
	say := func(format string, args ...any) { lines = append(lines, []string{fmt.Sprintf(format, args...)}) }
	if report.DryRun {
		say("Dry run: would import %d of %s.", report.Imported, plural(report.Total, "account", "accounts"))
	} else {
		say("Imported %d of %s.", report.Imported, plural(report.Total, "account", "accounts"))
	}
	if report.PlainText > 0 {
		say("The file holds %s; delete it once you have checked the import.", plural(report.PlainText, "plain-text password", "plain-text passwords"))
	}
	if report.AlreadyImported > 0 {
		say("Imported before, and left unchanged: %d.", report.AlreadyImported)
	}
	if len(report.MatchedByName) > 0 {
		say("These have no salt, so only their names were compared. If this file is another server's, rename them in it and import it again:")
		for _, name := range report.MatchedByName {
			say("  %q", name)
		}
	}
	if len(report.Collisions) > 0 {
		say("Left out, because another account has the name: %d.", len(report.Collisions))
		for _, collision := range report.Collisions {
			say("  line %d: %q collides with %q", collision.Line, collision.Name, collision.With)
		}
		say("To bring them in, rename them in the file and import it again.")
	}
	return lines
}
