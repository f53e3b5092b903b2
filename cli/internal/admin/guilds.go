package admin

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/guilds"
)

// Guilds is "tickhall guilds".
type Guilds struct {
	List    guildsList    `cmd:"" help:"List guilds."`
	Show    guildsShow    `cmd:"" help:"List a guild's members."`
	Rename  guildsRename  `cmd:"" help:"Give a guild another name."`
	SetRole guildsSetRole `cmd:"" help:"Give a member a role, as when the only owner has stopped playing."`
	Disband guildsDisband `cmd:"" help:"End a guild for good."`
}

// Help gives an example.
func (Guilds) Help() string { return "Example:\n\n  tickhall guilds list" }

type guildsList struct {
	Flags  accountsFlags `embed:""`
	Search string        `arg:"" optional:"" help:"Part of a name."`
	Limit  int           `default:"100" placeholder:"N" help:"At most this many."`
}

func (guildsList) Help() string { return "Example:\n\n  tickhall guilds list owl" }

func (c guildsList) Run(ctx context.Context, run *command.Streams) error {
	if c.Limit < 1 {
		return errLimit
	}
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		found, err := guilds.List(ctx, actor.DB, c.Search, c.Limit)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "NAME", "MEMBERS"}}
		for _, guild := range found {
			rows = append(rows, []string{fmt.Sprint(guild.ID), guild.Name, fmt.Sprint(guild.Size)})
		}
		return c.Flags.Output.table(run.Stdout, listed(found), rows)
	})
}

// oneGuild is the part of a command that names a guild.
type oneGuild struct {
	Flags accountsFlags `embed:""`
	Guild string        `arg:"" help:"A guild's name, or its id written as id:42."`
}

// change edits a guild and reports it: done is what to call the edit.
func (g oneGuild) change(ctx context.Context, run *command.Streams, done string, edit func(audit.Actor) (guilds.Details, error)) error {
	return g.Flags.with(ctx, func(actor audit.Actor) error {
		before, err := edit(actor)
		if err != nil {
			return err
		}
		return g.Flags.Output.sentence(run.Stdout, map[string]int64{"id": before.ID}, "%s the guild %q (id %d).", done, before.Name, before.ID)
	})
}

type guildsShow struct {
	One oneGuild `embed:""`
}

func (guildsShow) Help() string { return "Example:\n\n  tickhall guilds show \"Night Owls\"" }

func (c guildsShow) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.with(ctx, func(actor audit.Actor) error {
		id, err := guilds.Resolve(ctx, actor.DB, c.One.Guild)
		if err != nil {
			return err
		}
		guild, err := guilds.Show(ctx, actor.DB, id)
		if err != nil {
			return err
		}
		rows := [][]string{{"CHARACTER", "NAME", "ROLE", "ACCOUNT"}}
		for _, member := range guild.Members {
			rows = append(rows, []string{fmt.Sprint(member.Character), member.Name, member.Role, fmt.Sprintf("id:%d", member.Account)})
		}
		return c.One.Flags.Output.table(run.Stdout, guild, rows)
	})
}

type guildsRename struct {
	One     oneGuild `embed:""`
	NewName string   `arg:"" help:"The new name. It may be a reserved one."`
}

func (guildsRename) Help() string { return "Example:\n\n  tickhall guilds rename id:7 \"Night Owls\"" }

func (c guildsRename) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Renamed", func(actor audit.Actor) (guilds.Details, error) {
		return actor.RenameGuild(ctx, c.One.Guild, c.NewName)
	})
}

type guildsSetRole struct {
	One    oneGuild `embed:""`
	Member string   `arg:"" help:"A character's name, or their id written as id:42."`
	Role   string   `arg:"" enum:"owner,officer,member" help:"owner, officer or member."`
}

func (guildsSetRole) Help() string {
	return "Example:\n\n  tickhall guilds set-role \"Night Owls\" ada owner"
}

func (c guildsSetRole) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Set the role in", func(actor audit.Actor) (guilds.Details, error) {
		return actor.SetGuildRole(ctx, c.One.Guild, c.Member, c.Role)
	})
}

type guildsDisband struct {
	One oneGuild `embed:""`
}

func (guildsDisband) Help() string { return "Example:\n\n  tickhall guilds disband id:7" }

func (c guildsDisband) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Disbanded", func(actor audit.Actor) (guilds.Details, error) {
		return actor.DisbandGuild(ctx, c.One.Guild)
	})
}
