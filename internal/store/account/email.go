package account

import (
	"context"
	"fmt"
	"net/mail"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

const mailRetry = time.Minute

// SetEmail mails a code to a new address. The old one stays until ConfirmEmail.
func (s *Store) SetEmail(ctx context.Context, call service.AccountCall[service.SetEmailArgs]) (service.Empty, error) {
	email, err := s.mailable(call.Args.Email)
	if err != nil {
		return service.Empty{}, err
	}
	r, err := s.reauthenticate(ctx, call.Token, call.Address, call.Args.Password)
	if err == nil {
		err = s.chargeMail(fmt.Sprint(r.ID))
	}
	if err == nil {
		err = s.chargeMail(purposeConfirm + email)
	}
	if err != nil {
		return service.Empty{}, err
	}
	code, err := transact(ctx, s.db, func(tx *database.Tx) (string, error) {
		if _, err := authenticate(ctx, tx, call.Token, s.now()); err != nil {
			return "", err
		}
		return s.newCode(ctx, tx, r.ID, purposeConfirm, email)
	})
	if err != nil {
		return service.Empty{}, err
	}
	body := codeMail(fmt.Sprintf("confirm this address for %q", r.Name), code)
	if err := s.config.Mailer.Send(ctx, email, "Confirm your e-mail address", body); err != nil {
		s.log.Error("a confirmation code was not sent; check --smtp-url", "account", r.ID, "error", err)
		return service.Empty{}, fault.Unavailable.New("the mail could not be sent; check the address, or try again later").After(mailRetry)
	}
	return service.Empty{}, nil
}

// ConfirmEmail makes the address that got the code the account's own.
func (s *Store) ConfirmEmail(ctx context.Context, call service.AccountCall[service.ConfirmEmailArgs]) (service.Account, error) {
	var confirmed service.Account
	owner := func(tx *database.Tx) (record, error) { return authenticate(ctx, tx, call.Token, s.now()) }
	err := s.tryCode(ctx, purposeConfirm, call.Args.Code, owner, func(tx *database.Tx, r record, email string) error {
		_, err := tx.Exec(ctx, `UPDATE accounts SET email = $1 WHERE id = $2`, email, r.ID)
		if database.IsUniqueViolation(err) {
			// Only the mailbox's owner gets this far, so it tells a stranger nothing.
			return fault.EmailTaken.New("another account has this address; use another, or reset that account's password")
		}
		if err != nil {
			return err
		}
		confirmed, confirmed.Email = r.Account, email
		return voidCodes(ctx, tx, r.ID)
	})
	return confirmed, err
}

// mailable returns the stored form of an address, if mail can be sent to it.
func (s *Store) mailable(typed string) (string, error) {
	if s.config.Mailer == nil {
		return "", fault.MailDisabled.New("this server is not set up to send mail; its operator can set a new password for you")
	}
	email := strings.ToLower(strings.TrimSpace(typed))
	// The comparison leaves out display names, comments and quoting, and with them all line breaks.
	if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email {
		return "", fault.BadEmail.New("that is not an e-mail address; write one address, as in name@example.com")
	}
	return email, nil
}

// Features says whether mail can be sent.
func (s *Store) Features(context.Context, service.AccountCall[service.Empty]) (service.FeatureList, error) {
	return service.FeatureList{Mail: s.config.Mailer != nil}, nil
}

func (s *Store) chargeMail(key string) error {
	if wait := take(s.mails, key, 1, s.now()); wait > 0 {
		return fault.RateLimited.New("too many mails were asked for; use the newest, or try again in %s", wait).After(wait)
	}
	return nil
}
