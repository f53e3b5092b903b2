package account

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

var errLoggedOut = fault.LoggedOut.New("this account was logged out everywhere; log in again")

// Logout ends the caller's login, or every login of the account and its live
// play. Ending one login that has ended already is no error.
func (s *Store) Logout(ctx context.Context, call service.AccountCall[service.LogoutArgs]) (service.Empty, error) {
	if !call.Args.Everywhere {
		_, err := s.db.Exec(ctx, `DELETE FROM logins WHERE chain_hash = $1 OR chain_hash = (SELECT chain_hash FROM access_tokens WHERE hash = $2)`,
			digest(chainOf(call.Args.RefreshToken)), digest(call.Token))
		return service.Empty{}, err
	}
	err := s.db.Tx(ctx, func(tx *database.Tx) error {
		r, err := authenticate(ctx, tx, call.Token, s.now())
		if err != nil {
			return err
		}
		return s.logOutEverywhere(ctx, tx, r.ID, errLoggedOut)
	})
	if fault.NotLoggedIn.Is(err) && call.Args.RefreshToken != "" {
		_, err = s.spend(ctx, call.Args.RefreshToken, func(ctx context.Context, tx *database.Tx, r record, _ string) (service.Session, error) {
			return service.Session{}, s.logOutEverywhere(ctx, tx, r.ID, errLoggedOut)
		})
	}
	return service.Empty{}, err
}

func (s *Store) logOutEverywhere(ctx context.Context, tx *database.Tx, id int64, why *fault.Error) error {
	if err := endLogins(ctx, tx, id); err != nil {
		return err
	}
	return s.config.Play.End(ctx, tx, id, why)
}

func endLogins(ctx context.Context, tx *database.Tx, id int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM logins WHERE account_id = $1`, id)
	return err
}
