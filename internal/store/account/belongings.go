package account

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/store/database"
)

// Belonging is something that another package keeps for each account, or for each
// character. Each function may be nil, and id is that of the owner.
type Belonging struct {
	// Name is its key in a player's export.
	Name string
	// Export returns it in a form fit for JSON, or nil if the owner has none.
	Export func(ctx context.Context, q database.Querier, id int64) (any, error)
	// Remove runs just before the owner is deleted, for what foreign keys cannot do.
	// When an account is deleted, it runs for each of its characters.
	Remove func(ctx context.Context, tx *database.Tx, id int64) error
	// Switch is for what an account owns. It runs when the account has chosen another character.
	Switch func(ctx context.Context, tx *database.Tx, account int64) error
}

func exportAll(ctx context.Context, q database.Querier, all []Belonging, owner int64) (map[string]any, error) {
	exported := map[string]any{}
	for _, b := range all {
		if b.Export == nil {
			continue
		}
		value, err := b.Export(ctx, q, owner)
		if err != nil {
			return nil, fmt.Errorf("export the %s of %d: %w", b.Name, owner, err)
		}
		if value != nil {
			exported[b.Name] = value
		}
	}
	return exported, nil
}

func removeAll(ctx context.Context, tx *database.Tx, all []Belonging, owner int64) error {
	for _, b := range all {
		if b.Remove == nil {
			continue
		}
		if err := b.Remove(ctx, tx, owner); err != nil {
			return fmt.Errorf("remove the %s of %d: %w", b.Name, owner, err)
		}
	}
	return nil
}
