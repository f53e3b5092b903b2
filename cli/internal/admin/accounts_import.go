package admin

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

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
	file, err := os.Open(c.File)
	if err != nil {
		return fmt.Errorf("cannot read the account file: %w", err)
	}
	defer func() { _ = file.Close() }() // It was only read.
	tooLarge := fmt.Errorf("%s is over the limit of %d bytes; if it is the right file, raise --max-account-file", c.File, c.MaxAccountFile)
	if info, err := file.Stat(); err == nil && info.Size() > c.MaxAccountFile {
		return tooLarge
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
		// A pipe has no size to ask for.
		report, err := actor.Accounts.Import(ctx, http.MaxBytesReader(nil, file, c.MaxAccountFile), options)
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return tooLarge
		}
		if err != nil {
			return fmt.Errorf("%s: %w. Nothing was imported", c.File, err)
		}
		if report.Imported > 0 && !c.DryRun {
			err = actor.Note(ctx, "import", fmt.Sprintf("%s from %q", plural(report.Imported, "account", "accounts"), filepath.Base(c.File)))
		}
		if c.Flags.Output.JSON {
			return errors.Join(json.NewEncoder(run.Stdout).Encode(report), err)
		}
		return errors.Join(printImport(run.Stdout, report), err)
	})
}

func printImport(to io.Writer, report account.ImportReport) error {
	out := bufio.NewWriter(to)
	say := func(format string, args ...any) { _ = printLine(out, format, args...) } // Flush has the error.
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
	return out.Flush()
}
