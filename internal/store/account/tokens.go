package account

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// A refresh token is "chain.secret". The chain stays the same through every
// rotation, so a token of any age leads to its login without a row of its own.

// digest is how tokens are stored. They are random, so a fast hash is enough.
func digest(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func randomKey() []byte { return []byte(rand.Text()) }

func sign(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func chainOf(refreshToken string) string {
	chain, _, _ := strings.Cut(refreshToken, ".")
	return chain
}

func loadByRefreshToken(ctx context.Context, tx *database.Tx, refreshToken string) (record, error) {
	return load(ctx, tx, errNotLoggedIn, `id = (SELECT account_id FROM logins WHERE chain_hash = $1)`, digest(chainOf(refreshToken)))
}

// startLogin begins a chain for an account that tx holds.
func (s *Store) startLogin(ctx context.Context, tx *database.Tx, r record) (service.Session, error) {
	if err := r.ban(s.now()); err != nil {
		return service.Session{}, err
	}
	chain := rand.Text()
	refreshToken := chain + "." + rand.Text()
	_, err := tx.Exec(ctx, `INSERT INTO logins (chain_hash, account_id, refresh_hash, rotation_salt, expires_at) VALUES ($1, $2, $3, $4, $5)`,
		digest(chain), r.ID, digest(refreshToken), randomKey(), s.now().Add(s.config.RefreshLife).UnixMicro())
	if err != nil {
		return service.Session{}, err
	}
	return s.issue(ctx, tx, r, refreshToken)
}

// issue adds an access token to the chain whose newest token is refreshToken.
func (s *Store) issue(ctx context.Context, tx *database.Tx, r record, refreshToken string) (service.Session, error) {
	session := service.Session{
		Account: r.Account, AccessToken: rand.Text(), ExpiresIn: s.config.AccessLife.Seconds(), RefreshToken: refreshToken,
	}
	if !r.Guest {
		session.Device = r.deviceMark(digest(chainOf(refreshToken)))
	}
	chosen, err := chosenCharacter(ctx, tx, r)
	if err != nil {
		return session, err
	}
	session.Character = service.NamedCharacter{ID: chosen.ID, Name: chosen.Name}
	_, err = tx.Exec(ctx, `INSERT INTO access_tokens (hash, chain_hash, refresh_hash, expires_at) VALUES ($1, $2, $3, $4)`,
		digest(session.AccessToken), digest(chainOf(refreshToken)), digest(refreshToken), s.now().Add(s.config.AccessLife).UnixMicro())
	if err == nil {
		_, err = tx.Exec(ctx, `UPDATE accounts SET seen_at = $1 WHERE id = $2`, s.now().UnixMicro(), r.ID)
	}
	return session, err
}

// Refresh trades a refresh token for its successor and a new access token.
// Until either of those is used, the old token gives the same successor again,
// since the reply may have been lost. After that it ends the login.
func (s *Store) Refresh(ctx context.Context, call service.AccountCall[service.RefreshArgs]) (service.Session, error) {
	return s.spend(ctx, call.Args.RefreshToken, s.issue)
}

// spend rotates a refresh token and calls use in the same transaction. A replayed token ends its login instead.
func (s *Store) spend(ctx context.Context, refreshToken string,
	use func(ctx context.Context, tx *database.Tx, r record, successor string) (service.Session, error),
) (service.Session, error) {
	var replayedBy int64
	session, err := transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		r, err := loadByRefreshToken(ctx, tx, refreshToken)
		if err == nil {
			err = r.ban(s.now())
		}
		if err != nil {
			return service.Session{}, err
		}
		successor, err := s.rotate(ctx, tx, refreshToken)
		if errors.Is(err, errReplayed) {
			replayedBy = r.ID
			return service.Session{}, endChain(ctx, tx, refreshToken)
		}
		if err != nil {
			return service.Session{}, err
		}
		return use(ctx, tx, r, successor)
	})
	if err == nil && replayedBy != 0 {
		s.log.Warn("an old refresh token was replayed, so its login was ended", "account", replayedBy)
		return service.Session{}, errReplayed
	}
	return session, err
}

var errReplayed = fault.NotLoggedIn.New("this login was also used somewhere else, so it has ended; log in again")

func (s *Store) rotate(ctx context.Context, tx *database.Tx, token string) (successor string, err error) {
	chain := chainOf(token)
	var current, previous, salt []byte
	err = tx.QueryRow(ctx, `SELECT refresh_hash, previous_hash, rotation_salt FROM logins WHERE chain_hash = $1 AND expires_at > $2 AND NOT voided`,
		digest(chain), s.now().UnixMicro()).Scan(&current, &previous, &salt)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return "", errNotLoggedIn
	case err != nil:
		return "", err
	case bytes.Equal(digest(token), current):
		salt = randomKey()
	case !bytes.Equal(digest(token), previous):
		return "", errReplayed
	}
	successor = chain + "." + sign(salt, token)
	_, err = tx.Exec(ctx, `UPDATE logins SET refresh_hash = $1, previous_hash = $2, rotation_salt = $3, expires_at = $4 WHERE chain_hash = $5`,
		digest(successor), digest(token), salt, s.now().Add(s.config.RefreshLife).UnixMicro(), digest(chain))
	return successor, err
}

func endChain(ctx context.Context, tx *database.Tx, refreshToken string) error {
	_, err := tx.Exec(ctx, `DELETE FROM logins WHERE chain_hash = $1`, digest(chainOf(refreshToken)))
	return err
}
