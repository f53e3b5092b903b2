package parties

import (
	"context"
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
	const gone = `SELECT account_id FROM party_members m WHERE away_since < $1
		AND NOT EXISTS (SELECT 1 FROM leases l WHERE l.account_id = m.account_id AND l.holder IS NOT NULL)`
	cutoff := now.Add(-AwayLimit).UnixMicro()
	members, err := database.All(ctx, db, database.Column[int64], gone, cutoff)
	for i := 0; err == nil && i < len(members); i++ {
		err = db.Tx(ctx, func(tx *database.Tx) error {
			if err := account.Lock(ctx, tx, members[i]); err != nil {
				return err
			}
			if still, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (`+gone+` AND account_id = $2)`, cutoff, members[i])); !still {
				return err
			}
			return Leave(ctx, tx, members[i])
		})
	}
	if err != nil {
		return err
	}
	if due, err := database.Column[bool](db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM party_invitations WHERE expires_at <= $1)`, now.UnixMicro())); !due {
		return err
	}
	return db.Tx(ctx, func(tx *database.Tx) error {
		invited, err := database.All(ctx, tx, database.Column[int64], `DELETE FROM party_invitations WHERE expires_at <= $1 RETURNING account_id`, now.UnixMicro())
		pushes.Send(tx, pushes.Push{To: invited, Kind: service.PushParty})
		return err
	})
}
