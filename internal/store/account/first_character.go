package account

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// addFirstCharacter reports false if some character has the name, or the account has its first already.
func addFirstCharacter(ctx context.Context, q database.Querier, r record, name string) (bool, error) {
	added, err := q.Exec(ctx, `INSERT INTO characters (id, account_id, name, name_key, chosen, created_at)
		VALUES ($1, $1, $2, $3, TRUE, $4) ON CONFLICT DO NOTHING`, r.ID, name, names.Key(name), r.createdAt)
	return added > 0, err
}

// nameFirstCharacter gives an account's first character the account's name, unless a later character has it.
func nameFirstCharacter(ctx context.Context, q database.Querier, account int64, name string) error {
	_, err := q.Exec(ctx, `UPDATE characters SET name = $2, name_key = $3
		WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM characters WHERE name_key = $3 AND id <> $1)`, account, name, names.Key(name))
	return err
}

// chosenCharacter returns whom an account plays as. During a rolling upgrade, an authserver
// of 0.1.0 makes and renames accounts and knows no characters, which is made up for here.
func chosenCharacter(ctx context.Context, q database.Querier, r record) (character.Character, error) {
	chosen, err := character.Chosen(ctx, q, r.ID)
	switch {
	case fault.CharacterNotFound.Is(err):
		var added bool
		if added, err = addFirstCharacter(ctx, q, r, r.Name); err == nil && !added {
			// No player can take a name with this sign in it.
			_, err = addFirstCharacter(ctx, q, r, fmt.Sprintf("%s#%d", r.Name, r.ID))
		}
	case err == nil && chosen.IsFirst() && chosen.Name != r.Name:
		// The name is read again, since outside a transaction it may have changed.
		_, err = q.Exec(ctx, `UPDATE characters SET name = a.name, name_key = a.name_key FROM accounts a WHERE characters.id = $1 AND a.id = $1
			AND NOT EXISTS (SELECT 1 FROM characters other WHERE other.name_key = a.name_key AND other.id <> $1)`, r.ID)
	default:
		return chosen, err
	}
	if err != nil {
		return chosen, err
	}
	return character.Chosen(ctx, q, r.ID)
}

// claimName fails if another account has a name, as its own or as a character's. Two unique
// indexes cannot say that together, so until tx ends nobody else can claim the name.
func claimName(ctx context.Context, tx *database.Tx, account int64, name string) error {
	if err := tx.LockName(ctx, "player "+names.Key(name)); err != nil {
		return err
	}
	taken, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM accounts WHERE name_key = $1 AND id <> $2)
		OR EXISTS (SELECT 1 FROM characters WHERE name_key = $1 AND account_id <> $2)`, names.Key(name), account))
	if err == nil && taken {
		err = nameTaken(name)
	}
	return err
}
