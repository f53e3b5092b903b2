package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

// CharacterChange is what was done to a character, in the words of its record.
type CharacterChange struct {
	ID     int64  `json:"id"`
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

// MendSave changes the save of a character who is in no room. Here and below, who is a name or "id:42".
func (a Actor) MendSave(ctx context.Context, who string, mending savetext.Mending) (CharacterChange, error) {
	return a.doToCharacter(ctx, "mend save", who, func(tx *database.Tx, c *character.Character) (detail string, err error) {
		err = saves.Mend(ctx, tx, *c, time.Now(), func(before saves.Stored) (mended service.Save, err error) {
			mended, detail, err = mending.Apply(before.Save)
			return mended, err
		})
		return detail, err
	})
}

// RenameCharacter gives a character another name.
func (a Actor) RenameCharacter(ctx context.Context, who, name string) (CharacterChange, error) {
	return a.doToCharacter(ctx, "rename character", who, func(tx *database.Tx, c *character.Character) (string, error) {
		before := *c
		c.Name = name
		return fmt.Sprintf("was %q", before.Name), account.RenameCharacter(ctx, tx, before, name)
	})
}

// doToCharacter files the record under the character's account.
func (a Actor) doToCharacter(
	ctx context.Context, action, who string, act func(*database.Tx, *character.Character) (detail string, err error),
) (change CharacterChange, err error) {
	err = a.DB.Tx(ctx, func(tx *database.Tx) error {
		c, owner, err := a.Accounts.HoldCharacter(ctx, tx, who)
		if err != nil {
			return err
		}
		detail, err := act(tx, &c)
		if err != nil {
			return err
		}
		change = CharacterChange{ID: c.ID, Name: c.Name, Detail: detail}
		return a.record(ctx, tx, action, c.Name+": "+detail, owner)
	})
	return change, err
}
