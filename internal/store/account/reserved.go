package account

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Reserve keeps players from registering names, in any case or spelling. An
// account that has one of them keeps it.
func (s *Store) Reserve(ctx context.Context, reserved []string) error {
	return s.db.Tx(ctx, func(tx *database.Tx) error {
		for _, name := range reserved {
			if name == "" || !utf8.ValidString(name) || strings.ContainsRune(name, 0) {
				return fault.BadName.New("%q is empty or not UTF-8 text, so it cannot be reserved", name)
			}
			_, err := tx.Exec(ctx, `INSERT INTO reserved_names (name_key, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`, names.Key(name), name)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Unreserve frees all of the names or, if one was not reserved, none.
func (s *Store) Unreserve(ctx context.Context, freed []string) error {
	return s.db.Tx(ctx, func(tx *database.Tx) error {
		for _, name := range freed {
			deleted, err := tx.Exec(ctx, `DELETE FROM reserved_names WHERE name_key = $1`, names.Key(name))
			if err != nil {
				return err
			}
			if deleted == 0 {
				return fault.BadName.New(`%q is not reserved; "tickhall accounts reserve" lists the names that are`, name)
			}
		}
		return nil
	})
}

// Reserved lists the reserved names.
func (s *Store) Reserved(ctx context.Context) ([]string, error) {
	return database.All(ctx, s.db, database.Column[string], `SELECT name FROM reserved_names ORDER BY name_key`)
}
