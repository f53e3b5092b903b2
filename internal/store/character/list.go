package character

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// WithSaves is a FROM clause that joins each character c to its save, which is in at most one of saves and shelf.
const WithSaves = `FROM characters c LEFT JOIN saves ON saves.account_id = c.account_id AND coalesce(saves.character_id, saves.account_id) = c.id
	LEFT JOIN shelved_saves shelf ON shelf.character_id = c.id `

// List returns an account's characters, oldest first.
func List(ctx context.Context, q database.Querier, account int64) ([]service.Character, error) {
	return database.All(ctx, q, func(row database.Row) (c service.Character, err error) {
		var createdAt, savedAt int64
		err = row.Scan(&c.ID, &c.Name, &c.Chosen, &createdAt, &c.Level, &savedAt)
		c.CreatedAt = time.UnixMicro(createdAt).UTC().Truncate(time.Second)
		if savedAt != 0 {
			c.SavedAt = time.UnixMicro(savedAt).UTC().Truncate(time.Second)
		}
		return c, err
	}, `SELECT c.id, c.name, c.chosen, c.created_at, coalesce(saves.level, shelf.level, ''), coalesce(saves.saved_at, shelf.saved_at, 0) `+
		WithSaves+`WHERE c.account_id = $1 ORDER BY c.id`, account)
}
