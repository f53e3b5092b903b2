package guilds

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/chat"
	"github.com/tickhall/tickhall/internal/store/database"
	"github.com/tickhall/tickhall/internal/store/groups"
	"github.com/tickhall/tickhall/internal/store/pushes"
)

// ranks has zero for whoever is no member.
var ranks = map[string]int{service.GuildMember: 1, service.GuildOfficer: 2, service.GuildOwner: 3}

type member struct {
	character.Character
	role string
	// chosen is whether the account plays this character.
	chosen bool
}

func (m member) isAtLeast(role string) bool { return ranks[m.role] >= ranks[role] }

// guild is one guild, locked in a transaction.
type guild struct {
	tx   *database.Tx
	id   int64
	name string
	// members are in the order of succession.
	members []member
}

// membersOf lists the highest role first, and within a role whoever joined first.
func membersOf(ctx context.Context, q database.Querier, id int64) ([]member, error) {
	members, err := database.All(ctx, q, func(row database.Row) (m member, err error) {
		err = row.Scan(&m.ID, &m.Account, &m.Name, &m.chosen, &m.role)
		return m, err
	}, `SELECT c.id, c.account_id, c.name, c.chosen, m.role FROM guild_members m JOIN characters c ON c.id = m.character_id
		WHERE m.guild_id = $1 ORDER BY m.joined_at, c.id`, id)
	slices.SortStableFunc(members, func(a, b member) int { return ranks[b.role] - ranks[a.role] })
	return members, err
}

func lock(ctx context.Context, tx *database.Tx, id int64) (*guild, error) {
	g := &guild{tx: tx, id: id}
	err := tx.QueryRow(ctx, `SELECT name FROM guilds WHERE id = $1`+tx.ForUpdate(), id).Scan(&g.name)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, notFound(id)
	}
	if err == nil {
		g.members, err = membersOf(ctx, tx, id)
	}
	return g, err
}

// idOf returns the id of a character's guild, or zero.
func idOf(ctx context.Context, q database.Querier, characterID int64) (int64, error) {
	return database.Column[int64](q.QueryRow(ctx, `SELECT coalesce(max(guild_id), 0) FROM guild_members WHERE character_id = $1`, characterID))
}

// lockOf locks a character's guild. It returns nil if they have none, or lost it during the wait.
func lockOf(ctx context.Context, tx *database.Tx, characterID int64) (*guild, error) {
	id, err := idOf(ctx, tx, characterID)
	if err != nil || id == 0 {
		return nil, err
	}
	g, err := lock(ctx, tx, id)
	if fault.GuildNotFound.Is(err) || (err == nil && !g.has(characterID)) {
		return nil, nil
	}
	return g, err
}

// member returns the zero member for a stranger.
func (g *guild) member(characterID int64) member {
	if at := slices.IndexFunc(g.members, func(m member) bool { return m.ID == characterID }); at >= 0 {
		return g.members[at]
	}
	return member{}
}

func (g *guild) has(characterID int64) bool { return g.member(characterID).role != "" }

func (g *guild) isLastOwner(m member) bool {
	return m.role == service.GuildOwner && !slices.ContainsFunc(g.members, func(other member) bool {
		return other.role == service.GuildOwner && other.ID != m.ID
	})
}

// accounts lists those that play a member of at least a role.
func (g *guild) accounts(role string) (accounts []int64) {
	for _, m := range g.members {
		if m.chosen && m.isAtLeast(role) {
			accounts = append(accounts, m.Account)
		}
	}
	return accounts
}

// tell has the games of accounts load their state again, except those that block from.
func tell(tx *database.Tx, from int64, accounts ...int64) {
	pushes.Send(tx, pushes.Push{To: accounts, From: from, Kind: service.PushGuild})
}

// memberChanged tells the guild, and the account's game and room.
func (g *guild) memberChanged(account int64) {
	tell(g.tx, 0, append(g.accounts(service.GuildMember), account)...)
	groups.Changed(g.tx, account)
}

// changedForAll tells every member's game and room, and those with an invitation or a request.
func (g *guild) changedForAll(ctx context.Context) error {
	tell(g.tx, 0, g.accounts(service.GuildMember)...)
	groups.Changed(g.tx, g.accounts(service.GuildMember)...)
	return tellViewers(ctx, g.tx, `guild_id = $1`, g.id)
}

// remove takes a member out, and leaves the guild with an owner or disbands it.
func (g *guild) remove(ctx context.Context, m member) error {
	if len(g.members) == 1 {
		return g.disband(ctx)
	}
	if err := dropOffers(ctx, g.tx, `sender_id = $1`, m.ID); err != nil {
		return err
	}
	if _, err := g.tx.Exec(ctx, `DELETE FROM guild_members WHERE character_id = $1`, m.ID); err != nil {
		return err
	}
	g.members = slices.DeleteFunc(g.members, func(other member) bool { return other.ID == m.ID })
	g.memberChanged(m.Account)
	return g.ensureOwner(ctx)
}

func (g *guild) ensureOwner(ctx context.Context) error {
	if heir := g.members[0]; heir.role != service.GuildOwner {
		return g.setRole(ctx, heir, service.GuildOwner)
	}
	return nil
}

func (g *guild) setRole(ctx context.Context, m member, role string) error {
	if g.isLastOwner(m) && role != service.GuildOwner {
		return fault.LastOwner.New("%s is the guild's only owner; make another member an owner first", m.Name)
	}
	if role == service.GuildMember {
		// An invitation is worth only as much as its sender's role.
		if err := dropOffers(ctx, g.tx, `sender_id = $1`, m.ID); err != nil {
			return err
		}
	}
	g.memberChanged(m.Account)
	_, err := g.tx.Exec(ctx, `UPDATE guild_members SET role = $2 WHERE character_id = $1`, m.ID, role)
	return err
}

func (g *guild) disband(ctx context.Context) error {
	if err := g.changedForAll(ctx); err != nil {
		return err
	}
	if err := chat.ForgetGuild(ctx, g.tx, g.id); err != nil {
		return err
	}
	_, err := g.tx.Exec(ctx, `DELETE FROM guilds WHERE id = $1`, g.id)
	return err
}
