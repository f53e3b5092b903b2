package guilds

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Details is a guild as staff see it.
type Details struct {
	ID      int64    `json:"id"`
	Name    string   `json:"name"`
	Members []Member `json:"members"`
}

// Member is a member as staff see them.
type Member struct {
	service.GuildPerson
	Account int64 `json:"account"`
}

// List returns the guilds whose names hold a text, with an exact name first.
func List(ctx context.Context, q database.Querier, text string, limit int) ([]service.GuildSummary, error) {
	// Unlike LIKE, replace gives no character a meaning.
	return database.All(ctx, q, func(row database.Row) (g service.GuildSummary, err error) {
		err = row.Scan(&g.ID, &g.Name, &g.Size)
		return g, err
	}, `SELECT id, name, (SELECT count(*) FROM guild_members WHERE guild_id = found.id) FROM (
			SELECT id, name, name_key FROM guilds WHERE $1 = '' OR replace(name_key, $1, '') <> name_key ORDER BY name_key <> $1, name_key LIMIT $2
		) found ORDER BY name_key <> $1, name_key`, keyOf(text), limit)
}

// Resolve returns the id of the guild that an operator means by a name or by "id:42".
func Resolve(ctx context.Context, q database.Querier, which string) (int64, error) {
	digits, isID := strings.CutPrefix(which, "id:")
	if id, err := strconv.ParseInt(digits, 10, 64); isID && err == nil {
		return id, nil
	}
	return find(ctx, q, which)
}

// Show returns a guild with its members, the highest role first.
func Show(ctx context.Context, q database.Querier, id int64) (Details, error) {
	details := Details{ID: id, Members: []Member{}}
	err := q.QueryRow(ctx, `SELECT name FROM guilds WHERE id = $1`, id).Scan(&details.Name)
	if errors.Is(err, sql.ErrNoRows) {
		return details, notFound(id)
	}
	if err != nil {
		return details, err
	}
	members, err := membersOf(ctx, q, id)
	for _, m := range members {
		details.Members = append(details.Members, Member{service.GuildPerson{Character: m.ID, Name: m.Name, Role: m.role}, m.Account})
	}
	return details, err
}

// Rename gives a guild another name, which may be a reserved one.
func Rename(ctx context.Context, tx *database.Tx, id int64, name string) error {
	g, err := lock(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := checkName(name); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `UPDATE guilds SET name = $2, name_key = $3 WHERE id = $1`, id, tidy(name), keyOf(name))
	if database.IsUniqueViolation(err) {
		return nameTaken(name)
	}
	if err != nil {
		return err
	}
	return g.changedForAll(ctx)
}

// Disband ends a guild.
func Disband(ctx context.Context, tx *database.Tx, id int64) error {
	g, err := lock(ctx, tx, id)
	if err != nil {
		return err
	}
	return g.disband(ctx)
}

// SetRole gives a role to a member of a guild.
func SetRole(ctx context.Context, tx *database.Tx, id int64, who character.Character, role string) error {
	g, err := lock(ctx, tx, id)
	if err != nil {
		return err
	}
	if err := checkRole(role); err != nil {
		return err
	}
	if !g.has(who.ID) {
		return fault.NotInGuild.New("%q is not in the guild %q", who.Name, g.name)
	}
	return g.setRole(ctx, g.member(who.ID), role)
}
