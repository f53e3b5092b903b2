package directory

import (
	"context"

	"github.com/tickhall/tickhall/internal/store/database"
)

// Lapsed reports whether a holder has been silent for a whole lease in which it could have been heard.
func (d *Directory) Lapsed(ctx context.Context, q database.Querier, holder string) (bool, error) {
	now := d.config.Now()
	renewed, err := database.Column[bool](q.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM servers WHERE incarnation = $1 AND seen_at > $2)`,
		holder, now.Add(-d.config.LeaseTimeout).UnixMicro()))
	if err != nil || renewed {
		return false, err
	}
	return d.reachableForALease(ctx, q, now)
}
