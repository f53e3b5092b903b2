package account

import (
	"context"

	"github.com/tickhall/tickhall/internal/store/database"
)

// Sweep is one of Run's periodic sweeps.
func (s *Store) Sweep(ctx context.Context) error { return s.sweep(ctx) }

// BanAlone is Ban in a transaction of its own.
func (s *Store) BanAlone(ctx context.Context, who string, ban Ban) (Details, error) {
	return transact(ctx, s.db, func(tx *database.Tx) (Details, error) { return s.Ban(ctx, tx, who, ban) })
}

// UnbanAlone is Unban in a transaction of its own.
func (s *Store) UnbanAlone(ctx context.Context, who string) (Details, error) {
	return transact(ctx, s.db, func(tx *database.Tx) (Details, error) { return s.Unban(ctx, tx, who) })
}
