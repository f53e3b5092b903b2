package account

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Register makes an account and logs it in.
func (s *Store) Register(ctx context.Context, call service.AccountCall[service.Credentials]) (service.Session, error) {
	hash, err := s.admit(ctx, call.Args, 0)
	if err != nil {
		return service.Session{}, err
	}
	return transact(ctx, s.db, func(tx *database.Tx) (service.Session, error) {
		r, err := s.insert(ctx, tx, call.Args.Username, hash, nil)
		if err != nil {
			return service.Session{}, err
		}
		return s.startLogin(ctx, tx, r)
	})
}

// admit checks a player's new credentials, and returns the password's hash. A guest may take the name of a character of their own.
func (s *Store) admit(ctx context.Context, wanted service.Credentials, guest int64) (string, error) {
	if s.config.NoRegistration {
		return "", fault.RegistrationClosed.New("this server takes no new registrations; ask its operator for an account")
	}
	if err := names.Check(wanted.Username); err != nil {
		return "", err
	}
	if err := password.Check(wanted.Password); err != nil {
		return "", err
	}
	// The unique index decides. Asking first only spares the hash.
	var taken, reserved bool
	err := s.db.QueryRow(ctx, `SELECT
		EXISTS (SELECT 1 FROM accounts WHERE name_key = $1) OR EXISTS (SELECT 1 FROM characters WHERE name_key = $1 AND account_id <> $2),
		EXISTS (SELECT 1 FROM reserved_names WHERE name_key = $1)`, names.Key(wanted.Username), guest).Scan(&taken, &reserved)
	switch {
	case err != nil:
		return "", err
	case taken:
		return "", nameTaken(wanted.Username)
	case reserved:
		return "", nameReserved(wanted.Username)
	}
	return s.hasher.Hash(ctx, wanted.Password)
}

func nameTaken(name string) error {
	return fault.NameTaken.New("the name %q is taken; choose another", name)
}

func nameReserved(name string) error {
	return fault.NameReserved.New("the name %q is reserved; choose another", name)
}

// insert adds an account with its first character. After fault.NameTaken the transaction can go on.
func (s *Store) insert(ctx context.Context, tx *database.Tx, name, passwordHash string, guestHash any) (record, error) {
	now := s.now().UnixMicro()
	r := record{
		Account:      service.Account{Name: name, Guest: passwordHash == ""},
		passwordHash: passwordHash, deviceKey: randomKey(), createdAt: now, seenAt: now,
	}
	err := tx.QueryRow(ctx, `INSERT INTO accounts (name, name_key, password_hash, guest_hash, device_key, created_at, seen_at)
		VALUES ($1, $2, $3, $4, $5, $6, $6) ON CONFLICT (name_key) DO NOTHING RETURNING id`,
		name, names.Key(name), passwordHash, guestHash, r.deviceKey, now).Scan(&r.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return r, nameTaken(name)
	}
	if err != nil {
		return r, err
	}
	if added, err := addFirstCharacter(ctx, tx, r, name); added || err != nil {
		return r, err
	}
	_, err = tx.Exec(ctx, `DELETE FROM accounts WHERE id = $1`, r.ID)
	return r, cmp.Or(err, nameTaken(name))
}

func rename(ctx context.Context, tx *database.Tx, id int64, name string) error {
	if err := claimName(ctx, tx, id, name); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `UPDATE accounts SET name = $1, name_key = $2 WHERE id = $3`, name, names.Key(name), id)
	if err == nil {
		err = nameFirstCharacter(ctx, tx, id, name)
	}
	if database.IsUniqueViolation(err) {
		return nameTaken(name)
	}
	return err
}
