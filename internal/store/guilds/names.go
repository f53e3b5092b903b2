package guilds

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/database"
)

// asPlayerName lets a guild's name follow the rules for a player's, and have spaces and apostrophes besides.
var asPlayerName = strings.NewReplacer(" ", "_", "'", ".", "’", ".")

func tidy(name string) string { return strings.Join(strings.Fields(name), " ") }

func keyOf(name string) string { return names.Key(asPlayerName.Replace(tidy(name))) }

func checkName(name string) error { return names.Check(asPlayerName.Replace(tidy(name))) }

func nameTaken(name string) error {
	return fault.NameTaken.New("another guild has the name %q; choose another", tidy(name))
}

func find(ctx context.Context, q database.Querier, name string) (int64, error) {
	id, err := database.Column[int64](q.QueryRow(ctx, `SELECT id FROM guilds WHERE name_key = $1`, keyOf(name)))
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.GuildNotFound.New("no guild has the name %.64q; check its spelling", name)
	}
	return id, err
}

func notFound(id int64) error {
	return fault.GuildNotFound.New("no guild has the id %d; it may have been disbanded", id)
}
