package console

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/store/audit"
	"github.com/tickhall/tickhall/internal/store/savetext"
)

type characterOrder struct {
	Character int64  `json:"character"`
	Name      string `json:"name"`
	savetext.Mending
}

func (o characterOrder) who() string { return fmt.Sprintf("id:%d", o.Character) }

func (c *console) addCharacters() {
	forStaff(c, "mend_save", func(ctx context.Context, from caller, o characterOrder) (audit.CharacterChange, error) {
		return c.actor(from).MendSave(ctx, o.who(), o.Mending)
	})
	forStaff(c, "rename_character", func(ctx context.Context, from caller, o characterOrder) (audit.CharacterChange, error) {
		return c.actor(from).RenameCharacter(ctx, o.who(), o.Name)
	})
}
