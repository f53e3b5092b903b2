package guilds

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Create makes a guild, with the caller as its owner.
func (s *Store) Create(ctx context.Context, call service.AccountCall[service.GuildNameArgs]) (service.Empty, error) {
	name := call.Args.Name
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		if err := checkName(name); err != nil {
			return err
		}
		own, err := lockOf(ctx, tx, me.ID)
		switch {
		case err != nil:
			return err
		case own != nil && keyOf(own.name) == keyOf(name) && own.member(me.ID).role == service.GuildOwner:
			return nil
		case own != nil:
			return errAlreadyInGuild
		}
		reserved, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM reserved_names WHERE name_key = $1)`, keyOf(name)))
		if err != nil {
			return err
		}
		if reserved {
			return fault.NameReserved.New("the name %q is reserved; choose another", tidy(name))
		}
		g := &guild{tx: tx, name: tidy(name)}
		err = tx.QueryRow(ctx, `INSERT INTO guilds (name, name_key, created_at) VALUES ($1, $2, $3) RETURNING id`,
			g.name, keyOf(name), s.now().UnixMicro()).Scan(&g.id)
		if database.IsUniqueViolation(err) {
			return nameTaken(name)
		}
		if err != nil {
			return err
		}
		return s.admit(ctx, g, me, service.GuildOwner)
	})
}

var errAlreadyInGuild = fault.AlreadyInGuild.New("you are in a guild already; leave it first")

// admit adds a character who is in no guild, and whose account is locked.
func (s *Store) admit(ctx context.Context, g *guild, newcomer character.Character, role string) error {
	if len(g.members) >= s.capacity {
		return s.errFull(g)
	}
	if err := dropOffers(ctx, g.tx, `character_id = $1`, newcomer.ID); err != nil {
		return err
	}
	g.memberChanged(newcomer.Account)
	_, err := g.tx.Exec(ctx, `INSERT INTO guild_members (character_id, guild_id, role, joined_at) VALUES ($1, $2, $3, $4)`,
		newcomer.ID, g.id, role, s.now().UnixMicro())
	return err
}

// Leave takes the caller out of their guild. A guild ends with its last member.
func (s *Store) Leave(ctx context.Context, call service.AccountCall[service.Empty]) (service.Empty, error) {
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		g, err := lockOf(ctx, tx, me.ID)
		if err != nil || g == nil {
			return err
		}
		if len(g.members) > 1 && g.isLastOwner(g.member(me.ID)) {
			return fault.LastOwner.New("you are the guild's only owner; make another member an owner first, or disband it")
		}
		return g.remove(ctx, g.member(me.ID))
	})
}

// Disband ends the caller's guild.
func (s *Store) Disband(ctx context.Context, call service.AccountCall[service.Empty]) (service.Empty, error) {
	return s.change(ctx, call.Token, func(tx *database.Tx, me character.Character) error {
		g, err := lockOf(ctx, tx, me.ID)
		if err != nil || g == nil {
			return err
		}
		if !g.member(me.ID).isAtLeast(service.GuildOwner) {
			return fault.RoleTooLow.New("only an owner can disband the guild")
		}
		return g.disband(ctx)
	})
}

// Kick expels a member, refuses a request or withdraws an invitation.
func (s *Store) Kick(ctx context.Context, call service.AccountCall[service.GuildNameArgs]) (service.Empty, error) {
	return s.manage(ctx, call.Token, call.Args.Name, func(g *guild, me member, other character.Character) error {
		switch target := g.member(other.ID); {
		case other.ID == me.ID:
			return fault.BadRequest.New("you cannot remove yourself; leave the guild instead")
		case !me.isAtLeast(service.GuildOfficer):
			return fault.RoleTooLow.New("only an officer or an owner can remove a player")
		case target.role == "":
			return dropOffers(ctx, g.tx, `guild_id = $1 AND character_id = $2`, g.id, other.ID)
		case target.isAtLeast(service.GuildOfficer) && !me.isAtLeast(service.GuildOwner):
			return fault.RoleTooLow.New("only an owner can remove an officer or an owner")
		default:
			return g.remove(ctx, target)
		}
	})
}

// SetRole lets an owner give any member a role, and an officer step down.
func (s *Store) SetRole(ctx context.Context, call service.AccountCall[service.GuildRoleArgs]) (service.Empty, error) {
	role := call.Args.Role
	return s.manage(ctx, call.Token, call.Args.Name, func(g *guild, me member, other character.Character) error {
		target := g.member(other.ID)
		stepsDown := other.ID == me.ID && me.isAtLeast(role)
		switch err := checkRole(role); {
		case err != nil:
			return err
		case target.role == "":
			return fault.NotInGuild.New("%s is not in your guild; invite them first", other.Name)
		case target.role == role:
			return nil
		case !stepsDown && !me.isAtLeast(service.GuildOwner):
			return fault.RoleTooLow.New("only an owner can give a role")
		}
		return g.setRole(ctx, target, role)
	})
}

func checkRole(role string) error {
	if ranks[role] == 0 {
		return fault.BadRequest.New("there is no role %.32q; the roles are owner, officer and member", role)
	}
	return nil
}
