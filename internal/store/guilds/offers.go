package guilds

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/friends"
)

// Invite invites a character, or admits one who has asked to join. An invitation to someone who blocks
// the caller is stored like any other, so that the caller notices nothing. Only its recipient never sees it.
func (s *Store) Invite(ctx context.Context, call service.AccountCall[service.GuildNameArgs]) (service.Empty, error) {
	return s.manage(ctx, call.Token, call.Args.Name, func(g *guild, me member, other character.Character) error {
		if !me.isAtLeast(service.GuildOfficer) {
			return fault.RoleTooLow.New("only an officer or an owner can invite")
		}
		if g.has(other.ID) {
			return nil
		}
		if err := friends.CheckNotBlocking(ctx, g.tx, me.Account, other.Account); err != nil {
			return err
		}
		requests, err := s.countOffers(ctx, g.tx, `guild_id = $2 AND character_id = $3 AND sender_id = $3`, g.id, other.ID)
		if err != nil {
			return err
		}
		if requests > 0 {
			return s.admit(ctx, g, other, service.GuildMember)
		}
		open, err := s.countOffers(ctx, g.tx, `guild_id = $2 AND character_id <> sender_id AND NOT (character_id = $3 AND sender_id = $4)`, g.id, other.ID, me.ID)
		if err != nil {
			return err
		}
		if open >= maxInvitations {
			return fault.ListFull.New("a guild may have %d open invitations; withdraw one first", maxInvitations)
		}
		return s.offer(ctx, g, other, me.Character)
	})
}

// Join accepts a guild's invitation, or else asks to join it.
func (s *Store) Join(ctx context.Context, call service.AccountCall[service.GuildNameArgs]) (service.Empty, error) {
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		id, err := find(ctx, tx, call.Args.Name)
		if err != nil {
			return err
		}
		return s.enter(ctx, tx, id, me, func(g *guild) error {
			open, err := s.countOffers(ctx, tx, `character_id = $2 AND sender_id = $2 AND guild_id <> $3`, me.ID, id)
			if err != nil {
				return err
			}
			if open >= maxRequests {
				return fault.ListFull.New("you may ask %d guilds at a time; withdraw a request first", maxRequests)
			}
			return s.offer(ctx, g, me, me)
		})
	})
}

// Accept accepts a guild's invitation.
func (s *Store) Accept(ctx context.Context, call service.AccountCall[service.GuildIDArgs]) (service.Empty, error) {
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		return s.enter(ctx, tx, call.Args.Guild, me, func(*guild) error {
			return fault.InvitationNotFound.New("the guild's invitation has expired or was withdrawn; ask for another")
		})
	})
}

// Decline refuses a guild's invitation, or withdraws the caller's request to it.
func (s *Store) Decline(ctx context.Context, call service.AccountCall[service.GuildIDArgs]) (service.Empty, error) {
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		return dropOffers(ctx, tx, `guild_id = $1 AND character_id = $2`, call.Args.Guild, me.ID)
	})
}

// DeclineFrom follows the end of a block, so that an invitation that came during it does not appear.
func DeclineFrom(ctx context.Context, tx *database.Tx, account, inviter int64) error {
	return dropOffers(ctx, tx, `character_id IN (SELECT id FROM characters WHERE account_id = $1)
		AND sender_id IN (SELECT id FROM characters WHERE account_id = $2)`, account, inviter)
}

// enter admits a character who is invited, and leaves any other to uninvited.
func (s *Store) enter(ctx context.Context, tx *database.Tx, id int64, me character.Character, uninvited func(*guild) error) error {
	switch own, err := idOf(ctx, tx, me.ID); {
	case err != nil || own == id:
		return err
	case own != 0:
		return errAlreadyInGuild
	}
	g, err := lock(ctx, tx, id)
	if err != nil {
		return err
	}
	invitations, err := s.countOffers(ctx, tx, `guild_id = $2 AND character_id = $3 AND sender_id <> $3 AND `+senderNotBlockedBy(4), id, me.ID, me.Account)
	if err != nil {
		return err
	}
	if invitations == 0 {
		return uninvited(g)
	}
	return s.admit(ctx, g, me, service.GuildMember)
}

func (s *Store) offer(ctx context.Context, g *guild, to, from character.Character) error {
	if len(g.members) >= s.capacity {
		return s.errFull(g)
	}
	tell(g.tx, from.Account, append(g.accounts(service.GuildOfficer), to.Account)...)
	_, err := g.tx.Exec(ctx, `INSERT INTO guild_offers (guild_id, character_id, sender_id, expires_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (guild_id, character_id, sender_id) DO UPDATE SET expires_at = $4`, g.id, to.ID, from.ID, s.now().Add(offerLife).UnixMicro())
	return err
}

func (s *Store) errFull(g *guild) error {
	return fault.GuildFull.New("the guild %q is full; it takes %d members", g.name, s.capacity)
}

// countOffers counts the open offers that meet a condition, whose placeholders start at $2.
func (s *Store) countOffers(ctx context.Context, q database.Querier, condition string, values ...any) (int, error) {
	return database.Column[int](q.QueryRow(ctx, `SELECT count(*) FROM guild_offers o WHERE expires_at > $1 AND `+condition,
		append([]any{s.now().UnixMicro()}, values...)...))
}

// senderNotBlockedBy is a condition on the offer o, for the account in a placeholder.
func senderNotBlockedBy(placeholder int) string {
	return fmt.Sprintf(`NOT EXISTS (SELECT 1 FROM characters sender JOIN blocks b ON b.blocked_id = sender.account_id
		WHERE sender.id = o.sender_id AND b.account_id = $%d)`, placeholder)
}

// tellViewers has those who can see the offers that meet a condition load their state again.
func tellViewers(ctx context.Context, tx *database.Tx, condition string, values ...any) error {
	const viewers = `WITH offers AS (SELECT guild_id, character_id, sender_id FROM guild_offers WHERE %s),
		viewers AS (SELECT character_id, sender_id FROM offers UNION
			SELECT m.character_id, o.sender_id FROM offers o JOIN guild_members m ON m.guild_id = o.guild_id AND m.role <> 'member')
		SELECT DISTINCT c.account_id FROM viewers v JOIN characters c ON c.id = v.character_id AND c.chosen JOIN characters sender ON sender.id = v.sender_id
		WHERE NOT EXISTS (SELECT 1 FROM blocks WHERE account_id = c.account_id AND blocked_id = sender.account_id)`
	accounts, err := database.All(ctx, tx, database.Column[int64], fmt.Sprintf(viewers, condition), values...)
	tell(tx, 0, accounts...)
	return err
}

func dropOffers(ctx context.Context, tx *database.Tx, condition string, values ...any) error {
	err := tellViewers(ctx, tx, condition, values...)
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM guild_offers WHERE `+condition, values...)
	}
	return err
}
