package account

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/database"
)

const (
	maxReasonLength = 500
	// guestsPerPrune keeps each transaction short, since on SQLite it holds up all other writes.
	guestsPerPrune = 200
)

// Recording returns a Store whose Create, Rename, SetPassword, SetStaff and Delete call record inside their transaction.
func (s *Store) Recording(record func(*database.Tx, Details) error) *Store {
	recording := *s
	recording.record = record
	return &recording
}

func (s *Store) recorded(ctx context.Context, work func(*database.Tx) (Details, error)) (Details, error) {
	return transact(ctx, s.db, func(tx *database.Tx) (Details, error) {
		changed, err := work(tx)
		if err == nil && s.record != nil {
			err = s.record(tx, changed)
		}
		return changed, err
	})
}

type finder func(ctx context.Context, q database.Querier, who string) (record, error)

// change edits one account in a transaction, and returns it as it is afterwards.
func (s *Store) change(ctx context.Context, who string, edit func(*database.Tx, record) error) (Details, error) {
	return s.recorded(ctx, func(tx *database.Tx) (Details, error) { return s.changeIn(ctx, tx, find, who, edit) })
}

func (s *Store) changeIn(ctx context.Context, tx *database.Tx, lookUp finder, who string, edit func(*database.Tx, record) error) (Details, error) {
	r, err := lookUp(ctx, tx, who)
	if err == nil {
		err = edit(tx, r)
	}
	if err == nil {
		r, err = load(ctx, tx, nil, `id = $1`, r.ID)
	}
	return s.details(r), err
}

func (s *Store) checkAndHash(ctx context.Context, newPassword string) (string, error) {
	if err := password.Check(newPassword); err != nil {
		return "", err
	}
	return s.hasher.Hash(ctx, newPassword)
}

// Create adds an account, even with a reserved name or with registration off.
func (s *Store) Create(ctx context.Context, name, newPassword string, staff bool) (Details, error) {
	if err := names.Check(name); err != nil {
		return Details{}, err
	}
	hash, err := s.checkAndHash(ctx, newPassword)
	if err != nil {
		return Details{}, err
	}
	return s.recorded(ctx, func(tx *database.Tx) (Details, error) {
		r, err := s.insert(ctx, tx, name, hash, nil)
		if err == nil {
			r.Staff = staff
			err = setStaff(ctx, tx, r.ID, staff)
		}
		return s.details(r), err
	})
}

// Rename may give a reserved name. Rooms show it from the next join.
func (s *Store) Rename(ctx context.Context, who, name string) (Details, error) {
	if err := names.Check(name); err != nil {
		return Details{}, err
	}
	return s.change(ctx, who, func(tx *database.Tx, r record) error { return rename(ctx, tx, r.ID, name) })
}

// SetPassword also ends every login and live play.
func (s *Store) SetPassword(ctx context.Context, who, newPassword string) (Details, error) {
	hash, err := s.checkAndHash(ctx, newPassword)
	if err != nil {
		return Details{}, err
	}
	return s.change(ctx, who, func(tx *database.Tx, r record) error {
		_, err := s.replacePassword(ctx, tx, r, hash)
		return err
	})
}

// SetStaff gives or takes the right to the admin console, and to play during maintenance.
func (s *Store) SetStaff(ctx context.Context, who string, staff bool) (Details, error) {
	return s.change(ctx, who, func(tx *database.Tx, r record) error {
		if staff && r.Guest {
			return fault.IsGuest.New("%q is a guest, and staff need a password; set one first", r.Name)
		}
		return setStaff(ctx, tx, r.ID, staff)
	})
}

func setStaff(ctx context.Context, tx *database.Tx, id int64, staff bool) error {
	_, err := tx.Exec(ctx, `UPDATE accounts SET staff = $1 WHERE id = $2`, staff, id)
	if err == nil && !staff {
		err = closeConsoles(ctx, tx, id)
	}
	return err
}

// Ban ends live play and voids every token and ticket. It replaces an earlier ban.
func (s *Store) Ban(ctx context.Context, tx *database.Tx, who string, ban Ban) (Details, error) {
	if !utf8.ValidString(ban.Reason) || strings.ContainsRune(ban.Reason, 0) || utf8.RuneCountInString(ban.Reason) > maxReasonLength {
		return Details{}, fault.BadRequest.New("a ban's reason is UTF-8 text of up to %d characters; shorten or retype it", maxReasonLength)
	}
	until := int64(forever)
	if !ban.Until.IsZero() {
		if !ban.Until.After(s.now()) {
			return Details{}, fault.BadRequest.New("the ban would end at %s, which has passed; give a later time", ban.Until.Format(time.RFC3339))
		}
		until = ban.Until.UnixMicro()
	}
	return s.changeIn(ctx, tx, findPlayer, who, func(tx *database.Tx, r record) error {
		if _, err := tx.Exec(ctx, `UPDATE accounts SET ban_reason = $1, banned_until = $2 WHERE id = $3`, ban.Reason, until, r.ID); err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, `UPDATE logins SET voided = TRUE WHERE account_id = $1`, r.ID); err != nil {
			return err
		}
		return s.config.Play.End(ctx, tx, r.ID, banRefusal(ban.Reason, until))
	})
}

// Unban lets an account log in again. The tokens that the ban voided stay void.
func (s *Store) Unban(ctx context.Context, tx *database.Tx, who string) (Details, error) {
	return s.changeIn(ctx, tx, findPlayer, who, func(tx *database.Tx, r record) error {
		_, err := tx.Exec(ctx, `UPDATE accounts SET ban_reason = '', banned_until = 0 WHERE id = $1`, r.ID)
		return err
	})
}

// Delete removes an account with its characters, ends its live play, and returns it as it was.
func (s *Store) Delete(ctx context.Context, who string) (Details, error) {
	return s.recorded(ctx, func(tx *database.Tx) (Details, error) {
		r, err := find(ctx, tx, who)
		if err == nil {
			err = s.remove(ctx, tx, r.ID)
		}
		return s.details(r), err
	})
}

// PruneGuests deletes the guests who have not logged in or refreshed a token
// for idle, and returns how many. A dry run only counts them.
func (s *Store) PruneGuests(ctx context.Context, idle time.Duration, dryRun bool) (int, error) {
	const idleGuests = `FROM accounts WHERE password_hash = '' AND seen_at < $1`
	cutoff := s.now().Add(-idle).UnixMicro()
	if dryRun {
		return database.Column[int](s.db.QueryRow(ctx, `SELECT count(*) `+idleGuests, cutoff))
	}
	for pruned, after := 0, int64(0); ; {
		ids, err := transact(ctx, s.db, func(tx *database.Tx) ([]int64, error) {
			ids, err := database.All(ctx, tx, database.Column[int64],
				`SELECT id `+idleGuests+` AND id > $2 ORDER BY id LIMIT $3`+tx.ForUpdate(), cutoff, after, guestsPerPrune)
			for i := 0; i < len(ids) && err == nil; i++ {
				err = s.remove(ctx, tx, ids[i])
			}
			return ids, err
		})
		if len(ids) == 0 {
			return pruned, err
		}
		pruned, after = pruned+len(ids), ids[len(ids)-1]
	}
}
