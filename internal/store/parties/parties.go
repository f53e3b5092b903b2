// Package parties keeps parties, their members and their invitations. Members are accounts.
//
//	party, err := parties.Of(ctx, tx, ada)
//
// A change needs the accounts that it names held by account.Lock, and is safe to repeat.
// It then holds the party's row, so the order of locks is accounts, then parties.
package parties

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Party is a party at one moment. The zero Party stands for none.
type Party struct {
	// ID is never given again.
	ID, Leader int64
	// Members are in order.
	Members []int64
	// Version grows when the members or the leader change.
	Version int64
}

// Of returns the party that an account is in.
func Of(ctx context.Context, q database.Querier, account int64) (Party, error) {
	return load(ctx, q, `(SELECT party_id FROM party_members WHERE account_id = $1)`, account)
}

func load(ctx context.Context, q database.Querier, id string, value int64) (party Party, err error) {
	err = database.Each(ctx, q, func(row database.Row) error {
		var member int64
		var leads bool
		err := row.Scan(&party.ID, &party.Version, &member, &leads)
		if party.Members = append(party.Members, member); leads {
			party.Leader = member
		}
		return err
	}, `SELECT p.id, p.version, m.account_id, m.leader FROM parties p JOIN party_members m ON m.party_id = p.id
		WHERE p.id = `+id+` ORDER BY m.account_id`, value)
	return party, err
}

// Lock is Of for an account that tx holds. The party stays as it is until tx ends.
func Lock(ctx context.Context, tx *database.Tx, account int64) (Party, error) {
	return lockWith(ctx, tx, account, 0)
}

// lockWith also locks another party, in the order of their ids.
func lockWith(ctx context.Context, tx *database.Tx, account, other int64) (Party, error) {
	_, err := tx.Exec(ctx, `SELECT 1 FROM parties WHERE id IN ((SELECT party_id FROM party_members WHERE account_id = $1), $2) ORDER BY id`+
		tx.ForUpdate(), account, other)
	if err != nil {
		return Party{}, err
	}
	return Of(ctx, tx, account)
}

// Has reports whether an account is a member.
func (p Party) Has(account int64) bool { return slices.Contains(p.Members, account) }

// CheckLeader refuses all but the leader.
func (p Party) CheckLeader(account int64) error {
	switch {
	case p.ID == 0:
		return fault.NotInParty.New("you are in no party; invite a player, or accept an invitation")
	case p.Leader != account:
		return fault.NotLeader.New("only the party's leader may do that")
	}
	return nil
}

// State returns what an account may know of its party and its invitations.
func State(ctx context.Context, q database.Querier, me int64, now time.Time) (state service.PartyState, err error) {
	state.Members = []service.PartyMember{}
	var trip string
	err = database.Each(ctx, q, func(row database.Row) error {
		var member service.PartyMember
		err := row.Scan(&state.ID, &state.Code, &trip, &member.Account, &member.Name, &member.Leader, &member.Online)
		state.Members = append(state.Members, member)
		return err
	}, `SELECT p.id, p.code, p.trip, m.account_id, c.name, m.leader, o.account_id IS NOT NULL
		FROM parties p JOIN party_members m ON m.party_id = p.id JOIN characters c ON c.account_id = m.account_id AND c.chosen
		LEFT JOIN presence_online o ON o.account_id = m.account_id
		WHERE p.id = (SELECT party_id FROM party_members WHERE account_id = $1) ORDER BY m.joined_at, m.account_id`, me)
	if err == nil && trip != "" {
		err = json.Unmarshal([]byte(trip), &state.Room)
	}
	if err == nil {
		state.Invitations, err = invitations(ctx, q, me, now)
	}
	return state, err
}

// Export returns an account's party and the invitations that it has got and sent, or nil if there are none.
func Export(ctx context.Context, q database.Querier, me int64) (any, error) {
	state, err := State(ctx, q, me, time.Now())
	if err != nil || state.ID == 0 && len(state.Invitations) == 0 {
		return nil, err
	}
	invited, err := database.All(ctx, q, database.Column[string],
		`SELECT a.name FROM party_invitations i JOIN accounts a ON a.id = i.account_id WHERE i.inviter_id = $1 ORDER BY a.name_key`, me)
	return struct {
		service.PartyState
		Invited []string `json:"invited,omitempty"`
	}{state, invited}, err
}
