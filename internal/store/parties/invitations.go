package parties

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

const (
	// InvitationLife is how long an invitation waits for an answer.
	InvitationLife = 10 * time.Minute
	// MaxInvitations bounds those that one account has sent, and how many of the newest it is shown.
	MaxInvitations = 50
)

// visible leaves out the invitations of the blocked. Those are kept, so that their senders notice nothing.
const visible = `i.account_id = $1 AND i.expires_at > $2 AND NOT EXISTS (SELECT 1 FROM blocks b WHERE b.account_id = $1 AND b.blocked_id = i.inviter_id)`

// Invite asks another into an account's party, and first makes one if it has none.
// Its outcome says nothing of whether the other is online, in another party, or blocks the sender.
func Invite(ctx context.Context, tx *database.Tx, me, other int64, maxSize int, now time.Time) error {
	party, err := Create(ctx, tx, me, now)
	if err != nil || party.Has(other) {
		return err
	}
	if len(party.Members) >= maxSize {
		return full(maxSize)
	}
	added, err := tx.Exec(ctx, `INSERT INTO party_invitations (account_id, party_id, inviter_id, expires_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (account_id, inviter_id) DO UPDATE SET expires_at = $4 WHERE party_invitations.expires_at <= $5`,
		other, party.ID, me, now.Add(InvitationLife).UnixMicro(), now.UnixMicro())
	if err != nil || added == 0 {
		return err
	}
	sent, err := database.Column[int](tx.QueryRow(ctx, `SELECT count(*) FROM party_invitations WHERE inviter_id = $1 AND expires_at > $2`, me, now.UnixMicro()))
	if sent > MaxInvitations {
		return fault.ListFull.New("%d of your invitations wait for an answer, which is the limit; each runs out after %s", MaxInvitations, InvitationLife)
	}
	pushes.Send(tx, pushes.Push{To: []int64{other}, From: me, Kind: service.PushParty})
	return err
}

// Accept moves an account into a party that has invited it.
func Accept(ctx context.Context, tx *database.Tx, me, party int64, maxSize int, now time.Time) error {
	notFound := fault.InvitationNotFound.New("the invitation no longer stands; ask for another")
	return move(ctx, tx, me, maxSize, now, notFound, func() (int64, error) {
		return database.Column[int64](tx.QueryRow(ctx, `SELECT coalesce(
			(SELECT party_id FROM party_members WHERE account_id = $1 AND party_id = $3),
			(SELECT max(party_id) FROM party_invitations i WHERE party_id = $3 AND `+visible+`), 0)`, me, now.UnixMicro(), party))
	})
}

// Decline drops a party's invitations to an account. The party is not told.
func Decline(ctx context.Context, tx *database.Tx, me, party int64) error {
	declined, err := tx.Exec(ctx, `DELETE FROM party_invitations WHERE account_id = $1 AND party_id = $2`, me, party)
	if declined > 0 {
		pushes.Send(tx, pushes.Push{To: []int64{me}, Kind: service.PushParty})
	}
	return err
}

// DeclineFrom follows the end of a block, so that an invitation that came during it does not appear.
func DeclineFrom(ctx context.Context, tx *database.Tx, me, inviter int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM party_invitations WHERE account_id = $1 AND inviter_id = $2`, me, inviter)
	return err
}

func withdraw(ctx context.Context, tx *database.Tx, me, invited int64) error {
	withdrawn, err := tx.Exec(ctx, `DELETE FROM party_invitations WHERE account_id = $2 AND inviter_id = $1`, me, invited)
	if withdrawn > 0 {
		pushes.Send(tx, pushes.Push{To: []int64{invited}, From: me, Kind: service.PushParty})
	}
	return err
}

// invitations has one for each party, oldest first.
func invitations(ctx context.Context, q database.Querier, me int64, now time.Time) ([]service.PartyInvitation, error) {
	all, err := database.All(ctx, q, func(row database.Row) (one service.PartyInvitation, err error) {
		var micros int64
		err = row.Scan(&one.Party, &one.From, &micros)
		one.ExpiresAt = float64(micros) / 1e6
		return one, err
	}, `SELECT i.party_id, c.name, i.expires_at FROM party_invitations i JOIN characters c ON c.account_id = i.inviter_id AND c.chosen
		WHERE `+visible+` ORDER BY i.expires_at DESC, i.inviter_id LIMIT $3`, me, now.UnixMicro(), MaxInvitations)
	distinct := []service.PartyInvitation{}
	for _, one := range slices.Backward(all) {
		if !slices.ContainsFunc(distinct, func(earlier service.PartyInvitation) bool { return earlier.Party == one.Party }) {
			distinct = append(distinct, one)
		}
	}
	return distinct, err
}
