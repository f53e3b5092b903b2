// Package character finds the characters of accounts. A character is what other
// players see, and what owns a save. An account is one of its characters at a time.
//
//	bo, err := character.Find(ctx, tx, "Bo")
//
// Package account makes, chooses and deletes them.
package character

import (
	"context"
	"database/sql"
	"errors"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Character is one of an account's characters. Its id never changes, and is never given again.
type Character struct {
	ID, Account int64
	Name        string
}

// IsFirst reports whether the character was made with its account, whose id and name it has.
func (c Character) IsFirst() bool { return c.ID == c.Account }

// Find returns the character that has a name, in any case or spelling. Like all here, it may fail with fault.CharacterNotFound.
func Find(ctx context.Context, q database.Querier, name string) (Character, error) {
	return load(ctx, q, `name_key = $1`, names.Key(name), nobodyNamed(name))
}

// Get returns the character that has an id.
func Get(ctx context.Context, q database.Querier, id int64) (Character, error) {
	return load(ctx, q, `id = $1`, id, fault.CharacterNotFound.New("no character has the id %d; it may have been deleted", id))
}

// Chosen returns the character that an account plays as.
func Chosen(ctx context.Context, q database.Querier, account int64) (Character, error) {
	return load(ctx, q, `account_id = $1 AND chosen`, account, fault.CharacterNotFound.New("no account has the id %d; it may have been deleted", account))
}

// Resolve is Find for an operator, who may also write an id as "id:42".
func Resolve(ctx context.Context, q database.Querier, who string) (Character, error) {
	if digits, isID := strings.CutPrefix(who, "id:"); isID {
		if id, err := strconv.ParseInt(digits, 10, 64); err == nil {
			return Get(ctx, q, id)
		}
	}
	return Find(ctx, q, who)
}

// AccountOf returns the account that has a name, as a character's or as its own.
func AccountOf(ctx context.Context, q database.Querier, name string) (int64, error) {
	account, err := database.Column[int64](q.QueryRow(ctx, `SELECT coalesce(
		(SELECT account_id FROM characters WHERE name_key = $1), (SELECT id FROM accounts WHERE name_key = $1), 0)`, names.Key(name)))
	if err == nil && account == 0 {
		err = nobodyNamed(name)
	}
	return account, err
}

func nobodyNamed(name string) error {
	return fault.CharacterNotFound.New("no character is named %q; check the spelling", name)
}

func load(ctx context.Context, q database.Querier, condition string, value any, missing error) (c Character, err error) {
	err = q.QueryRow(ctx, `SELECT id, account_id, name FROM characters WHERE `+condition, value).Scan(&c.ID, &c.Account, &c.Name)
	if errors.Is(err, sql.ErrNoRows) {
		err = missing
	}
	return c, err
}
