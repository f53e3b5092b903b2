package operator

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/authserver/internal/database"
	"github.com/tickhall/tickhall/authserver/internal/directory"
)

// Maintenance is a time in which only staff may join.
type Maintenance = directory.Maintenance

// Announce shows a text to everyone who is playing.
func Announce(ctx context.Context, db *Database, text string) error {
	return directory.Announce(ctx, db, text, time.Now())
}

// StartMaintenance warns those who play and turns newcomers away.
func StartMaintenance(ctx context.Context, db *Database, plan Maintenance) error {
	return db.Tx(ctx, func(tx *database.Tx) error { return directory.StartMaintenance(ctx, tx, plan, time.Now()) })
}

// EndMaintenance lets everyone join again.
func EndMaintenance(ctx context.Context, db *Database) error {
	return directory.EndMaintenance(ctx, db)
}

// ReadMaintenance returns the maintenance that is under way, or nil.
func ReadMaintenance(ctx context.Context, db *Database) (*Maintenance, error) {
	return directory.ReadMaintenance(ctx, db)
}
