package account

import (
	"context"
	"fmt"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/database"
)

// ChangePassword ends every login and live play, and returns a new login.
func (s *Store) ChangePassword(ctx context.Context, call service.AccountCall[service.ChangePasswordArgs]) (service.Session, error) {
	if err := password.Check(call.Args.NewPassword); err != nil {
		return service.Session{}, err
	}
	if _, err := s.reauthenticate(ctx, call.Token, call.Address, call.Args.Password); err != nil {
		return service.Session{}, err
	}
	return s.logInWithNewPassword(ctx, call.Args.NewPassword, func(tx *database.Tx) (record, error) {
		return authenticate(ctx, tx, call.Token, s.now())
	})
}

// RequestReset mails a code to a confirmed address. All that depends on the
// address being known happens later, so neither the reply nor its timing tells.
func (s *Store) RequestReset(_ context.Context, call service.AccountCall[service.RequestResetArgs]) (service.Empty, error) {
	email, err := s.mailable(call.Args.Email)
	if err == nil {
		err = s.chargeMail(purposeReset + email)
	}
	if err != nil {
		return service.Empty{}, err
	}
	select {
	case s.resets <- email:
		return service.Empty{}, nil
	default:
		s.mails.Refund(purposeReset+email, 1)
		return service.Empty{}, fault.Busy.New("too many mails wait to be sent; try again in %s", mailRetry).After(mailRetry)
	}
}

func (s *Store) mailResetCode(ctx context.Context, email string) error {
	var r record
	code, err := transact(ctx, s.db, func(tx *database.Tx) (_ string, err error) {
		if r, err = load(ctx, tx, nil, `email = $1`, email); err != nil || r.ID == 0 {
			return "", err
		}
		return s.newCode(ctx, tx, r.ID, purposeReset, email)
	})
	if err != nil || code == "" {
		return err
	}
	return s.config.Mailer.Send(ctx, email, "Reset your password", codeMail(fmt.Sprintf("reset the password of %q", r.Name), code))
}

// ResetPassword trades a mailed code for a new password, as ChangePassword does the old one.
func (s *Store) ResetPassword(ctx context.Context, call service.AccountCall[service.ResetPasswordArgs]) (service.Session, error) {
	email, err := s.mailable(call.Args.Email)
	if err == nil {
		err = password.Check(call.Args.NewPassword)
	}
	if err != nil {
		return service.Session{}, err
	}
	owner := func(tx *database.Tx) (record, error) { return load(ctx, tx, errWrongCode, `email = $1`, email) }
	// A wrong code must cost no hash, and a full hash queue must cost no code. So it is checked twice.
	if err := s.tryCode(ctx, purposeReset, call.Args.Code, owner, nil); err != nil {
		return service.Session{}, err
	}
	return s.logInWithNewPassword(ctx, call.Args.NewPassword, func(tx *database.Tx) (record, error) {
		r, err := owner(tx)
		if err == nil {
			_, err = s.matchCode(ctx, tx, r.ID, purposeReset, call.Args.Code)
		}
		return r, err
	})
}

func (s *Store) logInWithNewPassword(ctx context.Context, newPassword string, owner func(*database.Tx) (record, error)) (service.Session, error) {
	hash, err := s.hasher.Hash(ctx, newPassword)
	if err != nil {
		return service.Session{}, err
	}
	return transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		r, err := owner(tx)
		if err == nil {
			r, err = s.replacePassword(ctx, tx, r, hash)
		}
		if err != nil {
			return service.Session{}, err
		}
		return s.startLogin(ctx, tx, r)
	})
}

// replacePassword is storePassword for a password that someone else may know.
func (s *Store) replacePassword(ctx context.Context, tx *database.Tx, r record, hash string) (record, error) {
	r, err := storePassword(ctx, tx, r, hash)
	if err != nil {
		return r, err
	}
	return r, s.config.Play.End(ctx, tx, r.ID, fault.LoggedOut.New("this account's password was changed; log in again"))
}

// storePassword voids all that the earlier password or guest secret had earned.
func storePassword(ctx context.Context, tx *database.Tx, r record, hash string) (record, error) {
	r.passwordHash, r.deviceKey, r.Guest = hash, randomKey(), false
	_, err := tx.Exec(ctx, `UPDATE accounts SET password_hash = $1, device_key = $2, guest_hash = NULL WHERE id = $3`, hash, r.deviceKey, r.ID)
	if err == nil {
		err = voidCodes(ctx, tx, r.ID)
	}
	if err == nil {
		err = endLogins(ctx, tx, r.ID)
	}
	return r, err
}
