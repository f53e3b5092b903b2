package savetext

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/saves"
)

// Character is what an operator sees of a character.
type Character struct {
	service.Character
	Account int64 `json:"account"`
	// Save is empty until the character has been saved.
	Save  string `json:"save"`
	Bytes int    `json:"bytes"`
}

// Characters returns an account's characters with their saves, oldest first.
func Characters(ctx context.Context, q database.Querier, account int64, flatLevels []string) ([]Character, error) {
	listed, err := character.List(ctx, q, account)
	if err != nil {
		return nil, err
	}
	all := make([]Character, len(listed))
	for i, c := range listed {
		stored, found, err := saves.ReadOf(ctx, q, c.ID)
		if err != nil {
			return nil, err
		}
		if all[i] = (Character{Character: c, Account: account, Bytes: len(stored.Data)}); found {
			all[i].Save = Format(stored.Data, flatLevels)
		}
	}
	return all, nil
}
