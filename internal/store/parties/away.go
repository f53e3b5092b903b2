package parties

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// AwayLimit is how long a member may be offline and stay in the party.
const AwayLimit = 5 * time.Minute

// NoteOnline tells an account's party that it has come, gone or changed its character. Tx must hold the account.
func NoteOnline(ctx context.Context, tx *database.Tx, member int64, online bool, now time.Time) error {
	var since any
	if !online {
		since = now.UnixMicro()
	}
	isMember, err := tx.Exec(ctx, `UPDATE party_members SET away_since = $2 WHERE account_id = $1`, member, since)
	if err != nil || isMember == 0 {
		return err
	}
	party, err := Of(ctx, tx, member)
	pushes.Send(tx, pushes.Push{To: party.Members, Kind: service.PushParty})
	return err
}

// Sweep removes the invitations that have run out, and the members who have been away too long and are in no room.
func Sweep(ctx context.Context, db *database.DB, now time.Time) error {
	// Nobody saw these go: they joined with no game that listens, or the database is a copy.
	const unnoticed = `away_since IS NULL AND NOT EXISTS (SELECT 1 FROM presence_online o WHERE o.account_id = m.account_id)`
	const gone = `away_since < $1 AND NOT EXISTS (SELECT 1 FROM leases l WHERE l.account_id = m.account_id AND l.holder IS NOT NULL)`
	return errors.Join(
		eachMember(ctx, db, unnoticed, nil, func(tx *database.Tx, member int64) error {
			_, err := tx.Exec(ctx, `UPDATE party_members SET away_since = $2 WHERE account_id = $1`, member, now.UnixMicro())
			return err
		}),
		eachMember(ctx, db, gone, []any{now.Add(-AwayLimit).UnixMicro()}, func(tx *database.Tx, member int64) error { return Leave(ctx, tx, member) }),
		sweepInvitations(ctx, db, now))
}

// eachMember does work for each member m who meets a condition, and still does once their account is held.
func eachMember(ctx context.Context, db *database.DB, condition string, args []any, work func(tx *database.Tx, member int64) error) error {
	query := `SELECT account_id FROM party_members m WHERE ` + condition
	again := fmt.Sprintf(`SELECT EXISTS (%s AND account_id = $%d)`, query, len(args)+1)
	members, err := database.All(ctx, db, database.Column[int64], query, args...)
	for i := 0; err == nil && i < len(members); i++ {
		err = db.Tx(ctx, func(tx *database.Tx) error {
			if err := account.Lock(ctx, tx, members[i]); err != nil {
				return err
			}
			if still, err := database.Column[bool](tx.QueryRow(ctx, again, append(slices.Clip(args), members[i])...)); !still {
				return err
			}
			return work(tx, members[i])
		})
	}
	return err
}

func sweepInvitations(ctx context.Context, db *database.DB, now time.Time) error {
	if due, err := database.Column[bool](db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM party_invitations WHERE expires_at <= $1)`, now.UnixMicro())); !due {
		return err
	}
	return db.Tx(ctx, func(tx *database.Tx) error {
		invited, err := database.All(ctx, tx, database.Column[int64], `DELETE FROM party_invitations WHERE expires_at <= $1 RETURNING account_id`, now.UnixMicro())
		pushes.Send(tx, pushes.Push{To: invited, Kind: service.PushParty})
		return err
	})
}
