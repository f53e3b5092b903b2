package parties

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/codes"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// codeLength is over a room's, so that neither is taken for the other.
const codeLength = 8

// Create returns an account's party, and first makes one if it has none.
func Create(ctx context.Context, tx *database.Tx, me int64, now time.Time) (Party, error) {
	party, err := Lock(ctx, tx, me)
	if err != nil || party.ID != 0 {
		return party, err
	}
	party.ID, err = database.Column[int64](tx.QueryRow(ctx, `INSERT INTO parties (code) VALUES ($1) RETURNING id`, codes.New(codeLength)))
	if err == nil {
		err = add(ctx, tx, party, me, now)
	}
	return Party{ID: party.ID, Leader: me, Members: []int64{me}, Version: 1}, err
}

// Enter moves an account into the party that has a code.
func Enter(ctx context.Context, tx *database.Tx, me int64, code string, maxSize int, now time.Time) error {
	notFound := fault.PartyNotFound.New("no party has that code; check it, or ask for an invitation")
	if code = codes.Normal(code); !codes.Valid(code) {
		return notFound
	}
	const find = `SELECT coalesce(max(id), 0) FROM parties WHERE code = $1`
	return move(ctx, tx, me, maxSize, now, notFound, func() (int64, error) { return database.Column[int64](tx.QueryRow(ctx, find, code)) })
}

// move takes an account out of its party and into the one that find gives, or does neither.
// No party holds two of whom one blocks the other, and the refusal does not tell of the block.
func move(ctx context.Context, tx *database.Tx, me int64, maxSize int, now time.Time, notFound error, find func() (int64, error)) error {
	id, err := find()
	if err != nil {
		return err
	}
	old, err := lockWith(ctx, tx, me, id)
	if err != nil || id != 0 && old.ID == id {
		return err
	}
	// A kick or a leave may have voided the code or the invitation during the wait for the lock.
	still, err := find()
	if err != nil {
		return err
	}
	blocked, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM party_members m JOIN blocks b
		ON (b.account_id = m.account_id AND b.blocked_id = $2) OR (b.account_id = $2 AND b.blocked_id = m.account_id) WHERE m.party_id = $1)`, id, me))
	if err != nil {
		return err
	}
	party, err := load(ctx, tx, `$1`, id)
	switch {
	case err != nil:
		return err
	case party.ID == 0 || still != id || blocked:
		return notFound
	case len(party.Members) >= maxSize:
		return full(maxSize)
	}
	if err := remove(ctx, tx, old, me); err != nil {
		return err
	}
	return add(ctx, tx, party, me, now)
}

func full(maxSize int) error {
	return fault.PartyFull.New("the party is full: it takes %d players", maxSize)
}

func add(ctx context.Context, tx *database.Tx, party Party, account int64, now time.Time) error {
	_, err := tx.Exec(ctx, `INSERT INTO party_members (account_id, party_id, leader, joined_at) VALUES ($1, $2, $3, $4)`,
		account, party.ID, len(party.Members) == 0, now.UnixMicro())
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM party_invitations WHERE account_id = $1 AND party_id = $2`, account, party.ID)
	}
	if err != nil {
		return err
	}
	return changed(ctx, tx, party.ID, append(party.Members, account))
}

// Leave takes an account out of its party, if it has one.
func Leave(ctx context.Context, tx *database.Tx, me int64) error {
	party, err := Lock(ctx, tx, me)
	if err != nil {
		return err
	}
	return remove(ctx, tx, party, me)
}

// remove also withdraws the member's invitations. A leader's heir is the longest-standing member, online ones first.
func remove(ctx context.Context, tx *database.Tx, party Party, account int64) error {
	if !party.Has(account) {
		return nil
	}
	invited, err := database.All(ctx, tx, database.Column[int64], `DELETE FROM party_invitations WHERE inviter_id = $1 RETURNING account_id`, account)
	if err != nil {
		return err
	}
	pushes.Send(tx, pushes.Push{To: invited, From: account, Kind: service.PushParty})
	_, err = tx.Exec(ctx, `DELETE FROM party_members WHERE account_id = $1`, account)
	switch {
	case err != nil:
	case len(party.Members) == 1:
		_, err = tx.Exec(ctx, `DELETE FROM parties WHERE id = $1`, party.ID)
	case party.Leader == account:
		_, err = tx.Exec(ctx, `UPDATE party_members SET leader = TRUE WHERE account_id =
			(SELECT account_id FROM party_members WHERE party_id = $1 ORDER BY away_since IS NOT NULL, joined_at, account_id LIMIT 1)`, party.ID)
	}
	if err != nil {
		return err
	}
	return changed(ctx, tx, party.ID, party.Members)
}

// Kick has the leader remove a member. The party gets a new code, so that the old one does not lead back in.
func Kick(ctx context.Context, tx *database.Tx, me, other int64) error {
	party, err := Lock(ctx, tx, me)
	if err == nil {
		err = party.CheckLeader(me)
	}
	if err != nil {
		return err
	}
	withdrawn, err := tx.Exec(ctx, `DELETE FROM party_invitations WHERE account_id = $1 AND party_id = $2`, other, party.ID)
	if withdrawn > 0 {
		pushes.Send(tx, pushes.Push{To: []int64{other}, From: me, Kind: service.PushParty})
	}
	if err != nil || !party.Has(other) {
		return err
	}
	if _, err := tx.Exec(ctx, `UPDATE parties SET code = $2 WHERE id = $1`, party.ID, codes.New(codeLength)); err != nil {
		return err
	}
	return remove(ctx, tx, party, other)
}

// Promote has the leader hand the lead to another member.
func Promote(ctx context.Context, tx *database.Tx, me, other int64) error {
	party, err := Lock(ctx, tx, me)
	if err != nil || party.Leader == other {
		return err
	}
	if err := party.CheckLeader(me); err != nil {
		return err
	}
	if !party.Has(other) {
		return fault.NotInParty.New("that player is not in your party")
	}
	if _, err := tx.Exec(ctx, `UPDATE party_members SET leader = (account_id = $2) WHERE account_id IN ($1, $2)`, me, other); err != nil {
		return err
	}
	return changed(ctx, tx, party.ID, party.Members)
}

// Separate follows a block. If the two share a party, a leader who blocks kicks the other, and any other member leaves.
func Separate(ctx context.Context, tx *database.Tx, me, blocked int64) error {
	party, err := Lock(ctx, tx, me)
	if err == nil {
		err = withdraw(ctx, tx, me, blocked)
	}
	// Their invitation stays, but no longer shows.
	pushes.Send(tx, pushes.Push{To: []int64{me}, Kind: service.PushParty})
	switch {
	case err != nil || !party.Has(blocked):
		return err
	case party.Leader == me:
		return Kick(ctx, tx, me, blocked)
	}
	return remove(ctx, tx, party, me)
}
