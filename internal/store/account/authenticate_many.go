package account

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/store/database"
)

// Bearer is the owner of an access token, and their chosen character.
type Bearer struct{ Account, Character int64 }

// AuthenticateMany is Authenticate for a crowd, on Postgres only. It never waits for an account, and leaves a
// zero Bearer for each token that is not plainly good, so that Authenticate can wait for it or say what is wrong.
func AuthenticateMany(ctx context.Context, tx *database.Tx, accessTokens []string, now time.Time) ([]Bearer, error) {
	hashes := make([][]byte, len(accessTokens))
	for i, token := range accessTokens {
		hashes[i] = digest(token)
	}
	held, err := database.All(ctx, tx, database.Column[int64], `SELECT id FROM accounts WHERE banned_until <= $2 AND id = ANY (ARRAY(
		SELECT (SELECT l.account_id FROM access_tokens a JOIN logins l ON l.chain_hash = a.chain_hash WHERE a.hash = asked)
		FROM unnest($1::bytea[]) asked)) FOR UPDATE SKIP LOCKED`, hashes, now.UnixMicro())
	if err != nil {
		return nil, err
	}
	// As in authenticate, the tokens are judged only once their accounts are held, and a first use ends the token before.
	bearers := make([]Bearer, len(hashes))
	err = database.Each(ctx, tx, func(row database.Row) error {
		var place int
		var bearer Bearer
		err := row.Scan(&place, &bearer.Account, &bearer.Character)
		if err == nil {
			bearers[place-1] = bearer
		}
		return err
	}, `WITH good AS (
			SELECT asked.place, login.* FROM unnest($1::bytea[]) WITH ORDINALITY asked (hash, place), LATERAL (
				SELECT l.account_id, l.chain_hash, l.previous_hash IS NOT NULL AND l.refresh_hash = a.refresh_hash AS first_use
				FROM access_tokens a JOIN logins l ON l.chain_hash = a.chain_hash
				WHERE a.hash = asked.hash AND a.expires_at > $2 AND NOT l.voided LIMIT 1) login
			WHERE login.account_id = ANY ($3::bigint[])
		), used AS (UPDATE logins SET previous_hash = NULL WHERE chain_hash = ANY (ARRAY(SELECT chain_hash FROM good WHERE first_use)))
		SELECT place, account_id, coalesce((SELECT id FROM characters c WHERE c.account_id = good.account_id AND chosen), 0) FROM good`,
		hashes, now.UnixMicro(), held)
	return bearers, err
}
