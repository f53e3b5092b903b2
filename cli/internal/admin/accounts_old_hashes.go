package admin

import (
	"context"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/audit"
)

type accountsOldHashes struct {
	Flags  accountsFlags `embed:""`
	Expire bool          `help:"Erase them. Those players then need a new password from you."`
}

func (accountsOldHashes) Help() string {
	return "An imported hash is replaced by argon2id at its owner's first login.\n\nExample:\n\n  tickhall accounts old-hashes"
}

func (c accountsOldHashes) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		act, key, done := actor.Accounts.CountOldHashes, "remaining", "Remaining:"
		if c.Expire {
			act, key, done = actor.Accounts.ExpireOldHashes, "expired", "Expired"
		}
		count, err := act(ctx)
		if err == nil && c.Expire && count > 0 {
			err = actor.Note(ctx, "expire old hashes", plural(count, "account", "accounts"))
		}
		if err != nil {
			return err
		}
		return c.Flags.Output.sentence(run.Stdout, map[string]int64{key: count}, "%s %s.", done, plural(count, "old hash", "old hashes"))
	})
}
