package account

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	purposeConfirm = "confirm"
	purposeReset   = "reset"

	// codeLength base32 digits hold 60 random bits.
	codeLength    = 12
	codeLife      = 15 * time.Minute
	maxWrongTries = 5
)

var errWrongCode = fault.WrongCode.New("the code is wrong, used or expired; check the newest mail, or ask for a new code")

// newCode replaces an account's code for one purpose.
func (s *Store) newCode(ctx context.Context, tx *database.Tx, id int64, purpose, email string) (string, error) {
	code := rand.Text()[:codeLength]
	_, err := tx.Exec(ctx, `INSERT INTO mail_codes (account_id, purpose, email, hash, expires_at) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (account_id, purpose) DO UPDATE SET email = $3, hash = $4, expires_at = $5, wrong_tries = 0`,
		id, purpose, email, codeDigest(id, code), s.now().Add(codeLife).UnixMicro())
	return code[:4] + "-" + code[4:8] + "-" + code[8:], err
}

// codeDigest forgives case, spacing, and digits typed for the letters that they resemble.
func codeDigest(id int64, typed string) []byte {
	code := strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(typed))
	return digest(fmt.Sprint(id, ":", code))
}

// matchCode returns the address that a living code was mailed to.
func (s *Store) matchCode(ctx context.Context, tx *database.Tx, id int64, purpose, code string) (string, error) {
	email, err := database.Column[string](tx.QueryRow(ctx,
		`SELECT email FROM mail_codes WHERE account_id = $1 AND purpose = $2 AND hash = $3 AND expires_at > $4 AND wrong_tries < $5`,
		id, purpose, codeDigest(id, code), s.now().UnixMicro(), maxWrongTries))
	if errors.Is(err, sql.ErrNoRows) {
		return "", errWrongCode
	}
	return email, err
}

// tryCode counts a wrong code against the account that owner loads. With the
// right one it calls use, if that is not nil, in the same transaction.
func (s *Store) tryCode(ctx context.Context, purpose, code string,
	owner func(*database.Tx) (record, error), use func(tx *database.Tx, r record, email string) error,
) error {
	wrong, err := transact(ctx, s.db, func(tx *database.Tx) (bool, error) {
		r, err := owner(tx)
		if err != nil {
			return false, err
		}
		email, err := s.matchCode(ctx, tx, r.ID, purpose, code)
		if errors.Is(err, errWrongCode) {
			_, err = tx.Exec(ctx, `UPDATE mail_codes SET wrong_tries = wrong_tries + 1 WHERE account_id = $1 AND purpose = $2`, r.ID, purpose)
			return true, err
		}
		if err == nil && use != nil {
			err = use(tx, r, email)
		}
		return false, err
	})
	if wrong {
		return errWrongCode
	}
	return err
}

func voidCodes(ctx context.Context, tx *database.Tx, id int64) error {
	_, err := tx.Exec(ctx, `DELETE FROM mail_codes WHERE account_id = $1`, id)
	return err
}

func codeMail(action, code string) string {
	return fmt.Sprintf("To %s, type this code into the game:\n\n    %s\n\nIt works once, for %.0f minutes. "+
		"If you did not ask for it, ignore this mail.\n", action, code, codeLife.Minutes())
}
