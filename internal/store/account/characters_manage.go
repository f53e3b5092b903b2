package account

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// HoldCharacter returns a character, by its name or as "id:42", and its account, which tx holds from then on.
func (s *Store) HoldCharacter(ctx context.Context, tx *database.Tx, who string) (character.Character, Details, error) {
	c, err := character.Resolve(ctx, tx, who)
	if err != nil {
		return c, Details{}, err
	}
	// It may have changed or gone during the wait for its account.
	r, err := load(ctx, tx, nil, `id = $1`, c.Account)
	if err == nil {
		c, err = character.Get(ctx, tx, c.ID)
	}
	return c, s.details(r), err
}

// RenameCharacter may give a reserved name. The caller holds the account. Rooms show the name from the next join.
func RenameCharacter(ctx context.Context, tx *database.Tx, c character.Character, name string) error {
	if c.IsFirst() {
		return fault.BadRequest.New(`%q is its account's first character, which has the account's name; run "tickhall accounts rename id:%d NAME"`, c.Name, c.Account)
	}
	if err := names.Check(name); err != nil {
		return err
	}
	if err := claimName(ctx, tx, c.Account, name); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE characters SET name = $2, name_key = $3 WHERE id = $1`, c.ID, name, names.Key(name))
	if database.IsUniqueViolation(err) {
		return nameTaken(name)
	}
	return err
}
