package account

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

var errNotLoggedIn = fault.NotLoggedIn.New("you are not logged in, or your login has ended; log in again")

// Identity is who plays.
type Identity struct {
	// ID and Name are the account's. Other players see the character's name.
	ID           int64
	Name         string
	Character    character.Character
	Staff, Guest bool
	// Extra is a JSON object of the keys that were imported with the account, or nil. Only its first character has them.
	Extra json.RawMessage
}

// Authenticate returns the owner of an access token, or fault.NotLoggedIn or
// fault.Banned. In a transaction it holds the account, so that a ban or a
// logout comes either before that transaction or after it.
func Authenticate(ctx context.Context, q database.Querier, accessToken string, now time.Time) (Identity, error) {
	r, err := authenticate(ctx, q, accessToken, now)
	if err != nil {
		return Identity{}, err
	}
	return r.identity(ctx, q)
}

// Identify is Authenticate for an account's id.
func Identify(ctx context.Context, q database.Querier, id int64, now time.Time) (Identity, error) {
	r, err := loadActive(ctx, q, now, `id = $1`, id)
	if err != nil {
		return Identity{}, err
	}
	return r.identity(ctx, q)
}

func (r record) identity(ctx context.Context, q database.Querier) (Identity, error) {
	chosen, err := chosenCharacter(ctx, q, r)
	who := Identity{ID: r.ID, Name: r.Name, Character: chosen, Staff: r.Staff, Guest: r.Guest}
	// Rules turn these keys into a new save, which each further character would be paid again.
	if chosen.IsFirst() {
		who.Extra = r.imported()
	}
	return who, err
}

// loadActive is load for someone who claims to be logged in.
func loadActive(ctx context.Context, q database.Querier, now time.Time, condition string, value any) (record, error) {
	r, err := load(ctx, q, errNotLoggedIn, condition, value)
	if err == nil {
		err = r.ban(now)
	}
	if err != nil {
		return record{}, err
	}
	return r, nil
}

func authenticate(ctx context.Context, q database.Querier, accessToken string, now time.Time) (record, error) {
	const token = `FROM access_tokens a JOIN logins l ON l.chain_hash = a.chain_hash WHERE a.hash = $1`
	r, err := loadActive(ctx, q, now, `id = (SELECT l.account_id `+token+`)`, digest(accessToken))
	if err != nil {
		return record{}, err
	}
	// The token is judged only now, because it may have been voided during the wait for the row.
	var chain, refresh []byte
	var firstUse bool
	err = q.QueryRow(ctx, `SELECT a.chain_hash, a.refresh_hash, l.previous_hash IS NOT NULL AND l.refresh_hash = a.refresh_hash `+
		token+` AND a.expires_at > $2 AND NOT l.voided`, digest(accessToken), now.UnixMicro()).Scan(&chain, &refresh, &firstUse)
	if errors.Is(err, sql.ErrNoRows) {
		return record{}, errNotLoggedIn
	}
	if err == nil && firstUse {
		// The last rotation's reply has arrived, so the token before it can only be a replay.
		_, err = q.Exec(ctx, `UPDATE logins SET previous_hash = NULL WHERE chain_hash = $1 AND refresh_hash = $2`, chain, refresh)
	}
	return r, err
}
