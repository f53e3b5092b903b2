package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// consoleLife is how long a session of the admin console lasts, used or not.
const consoleLife = 8 * time.Hour

var errNotStaff = fault.WrongLogin.New(`this account is not staff; "tickhall accounts staff NAME" makes it so`)

// OpenConsole checks the password of a staff account, within the limits of any
// login, and returns the token of a console session. No game takes that token,
// and the console takes no game's.
func (s *Store) OpenConsole(ctx context.Context, call service.AccountCall[service.LoginArgs]) (string, error) {
	// No gateway stands in front of the console to stop a guess at each of many names.
	if wait := take(s.consoleGuesses, call.Address, 1, s.now()); wait > 0 {
		return "", fault.RateLimited.New("too many failed logins from here; try again in %s", wait).After(wait)
	}
	login, err := s.Login(ctx, call)
	if err != nil {
		return "", err
	}
	token, chain := rand.Text(), digest(chainOf(login.RefreshToken))
	staff, err := transact(ctx, s.db, func(tx *database.Tx) (bool, error) {
		r, err := load(ctx, tx, errWrongLogin, `id = $1`, login.Account.ID)
		if err != nil {
			return false, err
		}
		if !r.Staff {
			_, err = tx.Exec(ctx, `DELETE FROM logins WHERE chain_hash = $1`, chain)
			return false, err
		}
		// The login is swept once it expires, and the session with it.
		ends := s.now().Add(consoleLife).UnixMicro()
		if _, err = tx.Exec(ctx, `UPDATE logins SET expires_at = $1 WHERE chain_hash = $2`, ends, chain); err == nil {
			_, err = tx.Exec(ctx, `INSERT INTO console_sessions (hash, chain_hash, expires_at) VALUES ($1, $2, $3)`, digest(token), chain, ends)
		}
		return true, err
	})
	if err == nil && !staff {
		return "", errNotStaff
	}
	s.consoleGuesses.Refund(call.Address, 1)
	return token, err
}

// ConsoleUser returns the owner of a console session, or fault.NotLoggedIn.
func (s *Store) ConsoleUser(ctx context.Context, token string) (Identity, error) {
	user := Identity{Staff: true}
	err := s.db.QueryRow(ctx, `SELECT a.id, a.name FROM console_sessions c
		JOIN logins l ON l.chain_hash = c.chain_hash JOIN accounts a ON a.id = l.account_id
		WHERE c.hash = $1 AND c.expires_at > $2 AND NOT l.voided AND a.staff`, digest(token), s.now().UnixMicro()).Scan(&user.ID, &user.Name)
	if errors.Is(err, sql.ErrNoRows) {
		return Identity{}, errNotLoggedIn
	}
	return user, err
}

// CloseConsole ends a console session.
func (s *Store) CloseConsole(ctx context.Context, token string) error {
	_, err := s.db.Exec(ctx, `DELETE FROM logins WHERE chain_hash = (SELECT chain_hash FROM console_sessions WHERE hash = $1)`, digest(token))
	return err
}

// closeConsoles keeps old sessions from coming back if the account is made staff again.
func closeConsoles(ctx context.Context, tx *database.Tx, id int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM console_sessions WHERE chain_hash IN (SELECT chain_hash FROM logins WHERE account_id = $1)`, id)
	return err
}
