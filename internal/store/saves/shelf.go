package saves

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/character"
	"github.com/tickhall/tickhall/internal/store/database"
)

// A lease covers one row of saves, which holds the save of the character that it was last granted for.
// The account's other saves are shelved. So a write names only an account, and whichever release of the
// authserver takes it, it cannot land on another character.

// leasedFor is the character whose save is in a row of saves.
const leasedFor = `coalesce(saves.character_id, saves.account_id)`

// goneAfter is how long a silent game server keeps a save from being mended or deleted. It is
// far over a lease's usual time, which the command line does not know.
const goneAfter = 2 * time.Minute

// ReadOf returns a character's save. Found is false if it was never saved.
func ReadOf(ctx context.Context, q database.Querier, id int64) (stored Stored, found bool, err error) {
	return scanStored(q.QueryRow(ctx, `SELECT coalesce(saves.data, shelf.data), coalesce(saves.level, shelf.level), coalesce(saves.saved_at, shelf.saved_at) `+
		character.WithSaves+`WHERE c.id = $1 AND coalesce(saves.saved_at, shelf.saved_at) <> 0`, id))
}

// Level returns the level in the save of an account's chosen character, or "" if it has none.
func Level(ctx context.Context, q database.Querier, account int64) (string, error) {
	return database.Column[string](q.QueryRow(ctx, `SELECT coalesce((SELECT coalesce(saves.level, shelf.level) `+
		character.WithSaves+`WHERE c.account_id = $1 AND c.chosen), '')`, account))
}

// unshelve puts the chosen character's save under a lease that nobody can write with.
// It also makes the row, so that Write never needs a lock on the account.
func unshelve(ctx context.Context, tx *database.Tx, account int64) error {
	var chosen, current int64
	err := tx.QueryRow(ctx, `SELECT coalesce((SELECT id FROM characters WHERE account_id = $1 AND chosen), $1),
		coalesce((SELECT `+leasedFor+` FROM saves WHERE account_id = $1), 0)`, account).Scan(&chosen, &current)
	if err != nil || chosen == current {
		return err
	}
	if current != 0 {
		_, err = tx.Exec(ctx, `INSERT INTO shelved_saves (character_id, data, level, saved_at)
			SELECT `+leasedFor+`, data, level, saved_at FROM saves WHERE account_id = $1
			ON CONFLICT (character_id) DO UPDATE SET data = excluded.data, level = excluded.level, saved_at = excluded.saved_at`, account)
		if err != nil {
			return err
		}
	}
	_, err = tx.Exec(ctx, `INSERT INTO saves (account_id, character_id, data, level, saved_at)
		SELECT c.account_id, c.id, data, coalesce(level, ''), coalesce(saved_at, 0)
		FROM characters c LEFT JOIN shelved_saves ON character_id = c.id WHERE c.id = $1
		ON CONFLICT (account_id) DO UPDATE SET character_id = excluded.character_id, data = excluded.data, level = excluded.level, saved_at = excluded.saved_at`, chosen)
	if err == nil {
		_, err = tx.Exec(ctx, `DELETE FROM shelved_saves WHERE character_id = $1`, chosen)
	}
	return err
}

// holdIdle fails while a game server has a character's save, and keeps any from getting it until tx ends.
func holdIdle(ctx context.Context, tx *database.Tx, c character.Character) (shelved bool, err error) {
	lease, err := Lock(ctx, tx, c.Account)
	if err != nil {
		return false, err
	}
	shelved, err = database.Column[bool](tx.QueryRow(ctx, `SELECT NOT EXISTS (SELECT 1 FROM saves WHERE account_id = $1 AND `+leasedFor+` = $2)`, c.Account, c.ID))
	if err != nil || shelved || lease.Holder == "" {
		return shelved, err
	}
	// As when a join takes a lease over, silence counts only while other servers are heard.
	gone, err := database.Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM servers heard
		WHERE heard.seen_at - $2 >= heard.steady_since
		AND heard.seen_at - $2 >= coalesce((SELECT max(seen_at) FROM servers WHERE incarnation = $1), 0))`, lease.Holder, goneAfter.Microseconds()))
	switch {
	case err != nil:
		return false, err
	case !gone:
		return false, fault.CharacterInUse.New("%s is in a room; try again when they have left it", c.Name).After(time.Second)
	}
	return false, Release(ctx, tx, []service.Lease{lease.Lease})
}

// Shelve takes the save of a character that is not the chosen one from under its account's lease,
// so that the character can be deleted. It may fail with fault.CharacterInUse.
func Shelve(ctx context.Context, tx *database.Tx, c character.Character) error {
	shelved, err := holdIdle(ctx, tx, c)
	if err != nil || shelved {
		return err
	}
	return unshelve(ctx, tx, c.Account)
}

// Mend replaces a character's save with what change makes of it. The caller holds the
// account. It may fail with fault.CharacterInUse.
func Mend(ctx context.Context, tx *database.Tx, c character.Character, now time.Time, change func(Stored) (service.Save, error)) error {
	shelved, err := holdIdle(ctx, tx, c)
	if err != nil {
		return err
	}
	before, _, err := ReadOf(ctx, tx, c.ID)
	if err != nil {
		return err
	}
	save, err := change(before)
	if err != nil {
		return err
	}
	statement, key := `UPDATE saves SET data = $2, level = $3, saved_at = $4 WHERE account_id = $1`, c.Account
	if shelved {
		statement, key = `INSERT INTO shelved_saves (character_id, data, level, saved_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT (character_id) DO UPDATE SET data = $2, level = $3, saved_at = $4`, c.ID
	}
	_, err = tx.Exec(ctx, statement, key, save.Data, save.Level, now.UnixMicro())
	return err
}
