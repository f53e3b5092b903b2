package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/cli/internal/command"
	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

// Characters is "tickhall characters".
type Characters struct {
	List   charactersList   `cmd:"" help:"List an account's characters."`
	Show   charactersShow   `cmd:"" help:"Show one character, and its save."`
	Mend   charactersMend   `cmd:"" help:"Change the save of a character who is in no room."`
	Rename charactersRename `cmd:"" help:"Give a character another name."`
}

// Help gives an example.
func (Characters) Help() string { return "Example:\n\n  tickhall characters list ada" }

type charactersList struct {
	Flags   accountsFlags `embed:""`
	Account string        `arg:"" help:"The name of the account or of one of its characters, or the account's id written as id:42."`
}

func (charactersList) Help() string { return "Example:\n\n  tickhall characters list ada" }

func (c charactersList) Run(ctx context.Context, run *command.Streams) error {
	return c.Flags.with(ctx, func(actor audit.Actor) error {
		owner, err := actor.Accounts.Show(ctx, c.Account)
		if err != nil {
			return err
		}
		all, err := character.List(ctx, actor.DB, owner.ID)
		if err != nil {
			return err
		}
		rows := [][]string{{"ID", "NAME", "RETURNS TO", "SAVED (UTC)", "NOTES"}}
		for _, one := range all {
			saved, notes := "-", "-"
			if !one.SavedAt.IsZero() {
				saved = one.SavedAt.Format(minuteLayout)
			}
			if one.Chosen {
				notes = "chosen"
			}
			rows = append(rows, []string{fmt.Sprint(one.ID), one.Name, cmp.Or(one.Level, "-"), saved, notes})
		}
		return c.Flags.Output.table(run.Stdout, listed(all), rows)
	})
}

// oneCharacter is the part of a command that names a character.
type oneCharacter struct {
	Flags     accountsFlags `embed:""`
	Character string        `arg:"" help:"A character's name, or its id written as id:42."`
}

func (o oneCharacter) change(ctx context.Context, run *command.Streams, done string, edit func(audit.Actor) (audit.CharacterChange, error)) error {
	return o.Flags.with(ctx, func(actor audit.Actor) error {
		change, err := edit(actor)
		if err != nil {
			return err
		}
		return o.Flags.Output.sentence(run.Stdout, change, "%s %q (id %d): %s.", done, change.Name, change.ID, change.Detail)
	})
}

type charactersShow struct {
	One oneCharacter `embed:""`
}

func (charactersShow) Help() string { return "Example:\n\n  tickhall characters show Merlin" }

func (c charactersShow) Run(ctx context.Context, run *command.Streams) error {
	return c.One.Flags.with(ctx, func(actor audit.Actor) error {
		wanted, err := character.Resolve(ctx, actor.DB, c.One.Character)
		if err != nil {
			return err
		}
		owner, err := actor.Accounts.Show(ctx, fmt.Sprintf("id:%d", wanted.Account))
		if err != nil {
			return err
		}
		all, err := savetext.Characters(ctx, actor.DB, owner.ID, nil)
		if err != nil {
			return err
		}
		at := slices.IndexFunc(all, func(one savetext.Character) bool { return one.ID == wanted.ID })
		if at < 0 {
			return fmt.Errorf("%q has just been deleted", wanted.Name)
		}
		one, saved := all[at], "never"
		if one.Save != "" {
			saved = one.SavedAt.Format(minuteLayout+" MST") + ", " + plural(one.Bytes, "byte", "bytes")
		}
		err = c.One.Flags.Output.table(run.Stdout, one, [][]string{
			{"id", fmt.Sprint(one.ID)},
			{"name", one.Name},
			{"account", fmt.Sprintf("%s (id %d)", owner.Name, owner.ID)},
			{"created", one.CreatedAt.Format(minuteLayout + " MST")},
			{"returns to", cmp.Or(one.Level, "-")},
			{"saved", saved},
		})
		if err != nil || c.One.Flags.Output.JSON || one.Save == "" {
			return err
		}
		return printLine(run.Stdout, "\n%s", one.Save)
	})
}

type charactersMend struct {
	One    oneCharacter `embed:""`
	Path   string       `arg:"" optional:"" help:"A value among the save's parts, such as stats.gold or bag[2]."`
	To     string       `placeholder:"VALUE" help:"Set that value, written as in GDScript."`
	Remove bool         `help:"Remove that value."`
	Level  string       `placeholder:"NAME" help:"Set the level that the character returns to."`
	Reset  bool         `help:"Empty the whole save, so that the character starts anew."`
}

func (charactersMend) Help() string {
	return "It makes one change, and writes what was there before into the audit log.\n\n" +
		"Example:\n\n  tickhall characters mend Merlin stats.gold --to 100"
}

func (c charactersMend) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Mended", func(actor audit.Actor) (audit.CharacterChange, error) {
		return actor.MendSave(ctx, c.One.Character, savetext.Mending{Path: c.Path, To: c.To, Remove: c.Remove, Level: c.Level, Reset: c.Reset})
	})
}

type charactersRename struct {
	One     oneCharacter `embed:""`
	NewName string       `arg:"" help:"The new name. It may be a reserved one."`
}

func (charactersRename) Help() string { return "Example:\n\n  tickhall characters rename Merlin Emrys" }

func (c charactersRename) Run(ctx context.Context, run *command.Streams) error {
	return c.One.change(ctx, run, "Renamed to", func(actor audit.Actor) (audit.CharacterChange, error) {
		return actor.RenameCharacter(ctx, c.One.Character, c.NewName)
	})
}
