package directory

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/codes"
	"github.com/tickhall/tickhall/internal/store/database"
)

func newCode() string { return codes.New(6) }

// chargeCode counts a try of a code as wrong, unless the account has had too many.
// A minute's worth may come at once.
func (d *Directory) chargeCode(ctx context.Context, tx *database.Tx, account int64, now time.Time) error {
	if d.config.WrongCodesPerMinute < 0 {
		return nil
	}
	forgivenAt, err := database.Column[int64](tx.QueryRow(ctx, `
		INSERT INTO wrong_codes (account_id, forgiven_at) VALUES ($1, CAST($2 AS BIGINT) + $3)
		ON CONFLICT (account_id) DO UPDATE SET forgiven_at = $3 + CASE WHEN wrong_codes.forgiven_at > $2 THEN wrong_codes.forgiven_at ELSE $2 END
		RETURNING forgiven_at`, account, now.UnixMicro(), d.codeCost()))
	if wait := time.UnixMicro(forgivenAt).Sub(now) - time.Minute; err == nil && wait > 0 {
		return fault.RateLimited.New("too many wrong room codes: the limit is %d a minute; wait, then try again", d.config.WrongCodesPerMinute).After(wait)
	}
	return err
}

// refundCode undoes the charge for a code that was right.
func (d *Directory) refundCode(ctx context.Context, tx *database.Tx, account int64) error {
	_, err := tx.Exec(ctx, `UPDATE wrong_codes SET forgiven_at = forgiven_at - $2 WHERE account_id = $1`, account, d.codeCost())
	return err
}

func (d *Directory) codeCost() int64 {
	return time.Minute.Microseconds() / int64(d.config.WrongCodesPerMinute)
}
