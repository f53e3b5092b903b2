package account

import (
	"context"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Account returns the caller's account.
func (s *Store) Account(ctx context.Context, call service.AccountCall[service.Empty]) (service.Account, error) {
	r, err := authenticate(ctx, s.db, call.Token, s.now())
	return r.Account, err
}

// Export returns all that is stored about the caller, except secrets.
func (s *Store) Export(ctx context.Context, call service.AccountCall[service.Empty]) (service.AccountExport, error) {
	r, err := authenticate(ctx, s.db, call.Token, s.now())
	if err != nil {
		return service.AccountExport{}, err
	}
	export := service.AccountExport{Account: r.Account, CreatedAt: timeOf(r.createdAt), SeenAt: timeOf(r.seenAt), Imported: r.imported()}
	err = s.db.QueryRow(ctx, `SELECT coalesce(max(email), '') FROM mail_codes WHERE account_id = $1 AND purpose = $2`,
		r.ID, purposeConfirm).Scan(&export.PendingEmail)
	if err == nil {
		export.Belongings, err = exportAll(ctx, s.db, s.config.Play.OfAccount, r.ID)
	}
	if err == nil {
		err = s.exportCharacters(ctx, r, &export)
	}
	return export, err
}

func (s *Store) exportCharacters(ctx context.Context, r record, export *service.AccountExport) error {
	chosen, err := chosenCharacter(ctx, s.db, r)
	if err == nil {
		export.Save, err = s.config.Play.ExportSave(ctx, s.db, chosen.ID)
	}
	if err != nil {
		return err
	}
	all, err := character.List(ctx, s.db, r.ID)
	export.Characters = make([]service.CharacterExport, len(all))
	for i := 0; i < len(all) && err == nil; i++ {
		export.Characters[i].Character = all[i]
		export.Characters[i].Belongings, err = exportAll(ctx, s.db, s.config.Play.OfCharacter, all[i].ID)
	}
	return err
}

// DeleteOwn deletes the caller's account and characters. Only a guest needs no password.
func (s *Store) DeleteOwn(ctx context.Context, call service.AccountCall[service.DeleteAccountArgs]) (service.Empty, error) {
	if _, err := s.reauthenticate(ctx, call.Token, call.Address, call.Args.Password); err != nil && !fault.IsGuest.Is(err) {
		return service.Empty{}, err
	}
	return service.Empty{}, s.db.Tx(ctx, func(tx *database.Tx) error {
		r, err := authenticate(ctx, tx, call.Token, s.now())
		if err != nil {
			return err
		}
		return s.remove(ctx, tx, r.ID)
	})
}

// remove relies on the foreign keys for logins, codes and saves.
func (s *Store) remove(ctx context.Context, tx *database.Tx, id int64) error {
	if err := s.config.Play.End(ctx, tx, id, fault.AccountDeleted.New("this account was deleted")); err != nil {
		return err
	}
	if err := removeAll(ctx, tx, s.config.Play.OfAccount, id); err != nil {
		return err
	}
	all, err := character.List(ctx, tx, id)
	for i := 0; i < len(all) && err == nil; i++ {
		err = s.eraseCharacter(ctx, tx, all[i].ID)
	}
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DELETE FROM accounts WHERE id = $1`, id)
	return err
}
