package account

import (
	"context"
	"crypto/rand"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/database"
)

const guestSuffixLength = 6

// Guest logs in the guest who holds a secret, or makes a new one.
func (s *Store) Guest(ctx context.Context, call service.AccountCall[service.GuestArgs]) (service.Session, error) {
	// Guests made earlier still get in, or they could never upgrade and keep their progress.
	if call.Args.Secret == "" && s.config.NoGuests {
		return service.Session{}, fault.GuestsDisabled.New("this server takes no new guests; register or log in")
	}
	return transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		if call.Args.Secret == "" {
			return s.newGuest(ctx, tx)
		}
		unknown := fault.WrongLogin.New("no guest has this secret: the guest was upgraded, deleted or idle for too long; log in, or start a new guest")
		r, err := load(ctx, tx, unknown, `guest_hash = $1`, digest(call.Args.Secret))
		if err != nil {
			return service.Session{}, err
		}
		return s.startLogin(ctx, tx, r)
	})
}

func (s *Store) newGuest(ctx context.Context, tx *database.Tx) (service.Session, error) {
	secret := rand.Text()
	for {
		r, err := s.insert(ctx, tx, names.GuestPrefix+rand.Text()[:guestSuffixLength], "", digest(secret))
		if fault.NameTaken.Is(err) {
			continue
		}
		if err != nil {
			return service.Session{}, err
		}
		session, err := s.startLogin(ctx, tx, r)
		session.GuestSecret = secret
		return session, err
	}
}

// UpgradeGuest gives a guest a name and a password. The id, the characters and live
// play stay; the guest's secret and earlier logins end.
func (s *Store) UpgradeGuest(ctx context.Context, call service.AccountCall[service.Credentials]) (service.Session, error) {
	guest, err := s.authenticateGuest(ctx, s.db, call.Token)
	if err != nil {
		return service.Session{}, err
	}
	hash, err := s.admit(ctx, call.Args, guest.ID)
	if err != nil {
		return service.Session{}, err
	}
	return transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		r, err := s.authenticateGuest(ctx, tx, call.Token)
		if err == nil {
			r.Name = call.Args.Username
			err = rename(ctx, tx, r.ID, r.Name)
		}
		if err == nil {
			r, err = storePassword(ctx, tx, r, hash)
		}
		if err != nil {
			return service.Session{}, err
		}
		return s.startLogin(ctx, tx, r)
	})
}

func (s *Store) authenticateGuest(ctx context.Context, q database.Querier, token string) (record, error) {
	r, err := authenticate(ctx, q, token, s.now())
	if err == nil && !r.Guest {
		err = fault.NotGuest.New("this account already has a name and a password")
	}
	return r, err
}
