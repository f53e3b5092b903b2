package audit

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/guilds"
)

// RenameGuild gives a guild another name. Here and below, which is a name or "id:42", and the guild is returned as it was.
func (a Actor) RenameGuild(ctx context.Context, which, name string) (guilds.Details, error) {
	return a.onGuild(ctx, "rename guild", which, fmt.Sprintf(" to %q", name), func(tx *database.Tx, id int64) error { return guilds.Rename(ctx, tx, id, name) })
}

// DisbandGuild ends a guild.
func (a Actor) DisbandGuild(ctx context.Context, which string) (guilds.Details, error) {
	return a.onGuild(ctx, "disband guild", which, "", func(tx *database.Tx, id int64) error { return guilds.Disband(ctx, tx, id) })
}

// SetGuildRole gives a role to a guild's member, who is a character's name or "id:42".
func (a Actor) SetGuildRole(ctx context.Context, which, member, role string) (guilds.Details, error) {
	who, err := character.Resolve(ctx, a.DB, member)
	if err != nil {
		return guilds.Details{}, err
	}
	return a.onGuild(ctx, "set guild role", which, fmt.Sprintf(": %q is %s", who.Name, role), func(tx *database.Tx, id int64) error {
		return guilds.SetRole(ctx, tx, id, who, role)
	})
}

func (a Actor) onGuild(ctx context.Context, action, which, detail string, act func(*database.Tx, int64) error) (before guilds.Details, err error) {
	err = a.DB.Tx(ctx, func(tx *database.Tx) error {
		id, err := guilds.Resolve(ctx, tx, which)
		if err == nil {
			before, err = guilds.Show(ctx, tx, id)
		}
		if err == nil {
			err = act(tx, id)
		}
		if err != nil {
			return err
		}
		return a.record(ctx, tx, action, fmt.Sprintf("%q (id %d)%s", before.Name, id, detail), account.Details{})
	})
	return before, err
}
