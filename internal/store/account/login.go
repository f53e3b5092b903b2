package account

import (
	"context"
	"errors"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/database"
)

var (
	errWrongLogin = fault.WrongLogin.New("the name or the password is wrong")
	// errHashChanged means that the password was checked against a hash that has since been replaced.
	errHashChanged = errors.New("the password hash changed during a login")
)

// Login checks a name and a password, and replaces a tutorial hash with argon2id.
func (s *Store) Login(ctx context.Context, call service.AccountCall[service.LoginArgs]) (service.Session, error) {
	for {
		session, err := s.tryLogin(ctx, call)
		if !errors.Is(err, errHashChanged) {
			return session, err
		}
	}
}

func (s *Store) tryLogin(ctx context.Context, call service.AccountCall[service.LoginArgs]) (service.Session, error) {
	key := names.Key(call.Args.Username)
	checked, err := load(ctx, s.db, nil, `name_key = $1`, key)
	if err != nil {
		return service.Session{}, err
	}
	from := guesser{account: key, source: call.Address}
	if call.Address != "" && checked.knowsDevice(call.Args.Device) {
		from = guesser{account: key, source: call.Args.Device, trusted: true}
	}
	if err := s.verify(ctx, checked, call.Args.Password, from); err != nil {
		return service.Session{}, err
	}
	var modernHash string
	if strings.HasPrefix(checked.passwordHash, password.TutorialPrefix) {
		if modernHash, err = s.hasher.Hash(ctx, call.Args.Password); err != nil {
			return service.Session{}, err
		}
	}
	return transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		r, err := load(ctx, tx, errWrongLogin, `id = $1`, checked.ID)
		if err == nil && r.passwordHash != checked.passwordHash {
			err = errHashChanged
		}
		if err == nil && modernHash != "" {
			_, err = tx.Exec(ctx, `UPDATE accounts SET password_hash = $1 WHERE id = $2`, modernHash, r.ID)
		}
		if err != nil {
			return service.Session{}, err
		}
		return s.startLogin(ctx, tx, r)
	})
}

// verify fails unless guess is the account's password. Only wrong guesses count against the limits.
func (s *Store) verify(ctx context.Context, r record, guess string, from guesser) error {
	if r.passwordHash == expiredHash {
		return fault.PasswordExpired.New("this account's old password has expired; ask the game's operator for a new one")
	}
	refund, err := s.guesses.charge(from, s.now())
	if err != nil {
		return err
	}
	matches, err := s.hasher.Verify(ctx, guess, r.passwordHash)
	if err == nil && !matches {
		return errWrongLogin
	}
	refund()
	return err
}

// reauthenticate returns a logged-in caller who has typed the password again.
func (s *Store) reauthenticate(ctx context.Context, token, address, guess string) (record, error) {
	r, err := authenticate(ctx, s.db, token, s.now())
	if err != nil {
		return r, err
	}
	if r.Guest {
		return r, fault.IsGuest.New("a guest has no password; add a name and a password first")
	}
	from := guesser{account: names.Key(r.Name), trusted: true}
	if address != "" {
		from.source = "logged in"
	}
	if err = s.verify(ctx, r, guess, from); errors.Is(err, errWrongLogin) {
		err = fault.WrongLogin.New("the password is wrong")
	}
	return r, err
}
