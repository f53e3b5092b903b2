package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tickhall/tickhall/authserver/operator"
)

type accountsImport struct {
	Flags             accountsFlags `embed:""`
	File              string        `arg:"" help:"The authentication server's PlayerIDs.json or PlayerData.json."`
	DryRun            bool          `help:"Report what would be imported, and import nothing."`
	Rounds            uint32        `placeholder:"N" help:"How many rounds the server hashed (default: try each up to 262144)."`
	ClientSent        string        `enum:"either,sha256,password" default:"either" help:"What the client sent: the password's sha256, the password, or either."`
	AllowHexPasswords bool          `help:"Accept passwords of 64 hex digits, so that a password's SHA-256 may work in its place."`
	MaxMiB            uint32        `name:"max-mib" default:"512" help:"The largest file to read, in MiB."`
}

func (accountsImport) Help() string {
	return "Players keep their passwords. It is one transaction, and running it twice changes nothing.\n\n" +
		"Example:\n\n  tickhall accounts import PlayerIDs.json --dry-run"
}

func (c accountsImport) Run(ctx context.Context, run *invocation) error {
	file, err := c.read()
	if err != nil {
		return err
	}
	options := operator.ImportOptions{DryRun: c.DryRun, Scheme: operator.Scheme{
		Rounds: int(c.Rounds), SkipRaw: c.ClientSent == "sha256", SkipPrehashed: c.ClientSent == "password", AllowHex: c.AllowHexPasswords,
	}}
	if _, watched := terminalOf(run.Stderr); watched {
		options.Progress = progressBar(run.Stderr)
	}
	return c.Flags.withNew(ctx, run, func(accounts *operator.Accounts) error {
		report, err := accounts.Import(ctx, file, options)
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
	limit := int64(c.MaxMiB) << 20
	tooLarge := fmt.Errorf("%s is over the limit of %d MiB; if it is the right file, raise --max-mib", c.File, c.MaxMiB)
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

func importSummary(report operator.ImportReport) [][]string {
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

// progressBar redraws one line whenever the percentage changes.
func progressBar(out io.Writer) func(stage string, done, total int) {
	const width = 30
	shown := -1
	return func(stage string, done, total int) {
		if percent := 100 * done / total; percent != shown {
			shown = percent
			_, _ = fmt.Fprintf(out, "\r%-8s [%-*s] %3d%% %d/%d", stage, width, strings.Repeat("#", width*done/total), percent, done, total)
		}
		if done == total {
			shown = -1
			_, _ = fmt.Fprintln(out)
		}
	}
}

type accountsOldHashes struct {
	Flags  accountsFlags `embed:""`
	Expire bool          `help:"Erase them. Those players then need a new password from you."`
}

func (accountsOldHashes) Help() string {
	return "An imported hash is replaced by argon2id at its owner's first login.\n\nExample:\n\n  tickhall accounts old-hashes"
}

func (c accountsOldHashes) Run(ctx context.Context, run *invocation) error {
	return c.Flags.with(ctx, func(accounts *operator.Accounts) error {
		act, key, done := accounts.CountOldHashes, "remaining", "Remaining:"
		if c.Expire {
			act, key, done = accounts.ExpireOldHashes, "expired", "Expired"
		}
		count, err := act(ctx)
		if err != nil {
			return err
		}
		return c.Flags.Output.sentence(run.Stdout, map[string]int64{key: count}, "%s %s.", done, plural(count, "old hash", "old hashes"))
	})
}
