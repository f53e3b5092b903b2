package account

import (
	"context"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/store/account/names"
	"github.com/tickhall/tickhall/internal/store/account/password"
	"github.com/tickhall/tickhall/internal/store/account/tutorial"
	"github.com/tickhall/tickhall/internal/store/database"
)

// ImportOptions steer Import.
type ImportOptions struct {
	Scheme password.Scheme
	DryRun bool
	// Progress, if set, is called as each stage advances, by one goroutine at a time.
	Progress func(stage string, done, total int)
}

// ImportReport accounts for every entry of the file: Total is Imported plus
// AlreadyImported plus the Collisions.
type ImportReport struct {
	DryRun   bool `json:"dry_run"`
	Total    int  `json:"total"`
	Imported int  `json:"imported"`
	// PlainText counts the imported accounts whose passwords were not hashed.
	PlainText       int `json:"plain_text"`
	AlreadyImported int `json:"already_imported"`
	// MatchedByName lists those of AlreadyImported that have no salt. Nothing
	// tells them from another player of the same name in an earlier file.
	MatchedByName []string    `json:"matched_by_name,omitempty"`
	Collisions    []Collision `json:"collisions"`
}

// Collision is an entry that was left out because another account or a character has its name.
type Collision struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	// With is how the other spells the name.
	With string `json:"with"`
}

// importer is one run of Import. The entries wait in a scratch database, so that a file of any size takes the same memory.
type importer struct {
	*Store
	scratch *database.Tx
	options ImportOptions
	report  ImportReport
}

// newcomer is the condition on an entry that will be imported.
const newcomer = `number NOT IN (SELECT number FROM skipped)`

// Import adds the accounts of a tutorial file in one transaction.
func (s *Store) Import(ctx context.Context, file io.Reader, options ImportOptions) (ImportReport, error) {
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	run := importer{Store: s, options: options, report: ImportReport{DryRun: options.DryRun, Collisions: []Collision{}}}
	err := database.Scratch(ctx, func(scratch *database.Tx) error {
		run.scratch = scratch
		if err := run.read(ctx, file); err != nil {
			return err
		}
		if err := run.plan(ctx); err != nil || options.DryRun {
			return err
		}
		if err := run.hashPlainText(ctx); err != nil {
			return err
		}
		return s.db.Tx(ctx, func(tx *database.Tx) error { return run.write(ctx, tx) })
	})
	if database.IsUniqueViolation(err) {
		err = errors.New("one of the names was taken while the import ran; run it again to see which")
	}
	return run.report, err
}

func (run *importer) read(ctx context.Context, file io.Reader) error {
	_, err := run.scratch.Exec(ctx, `
		CREATE TABLE entries (number INTEGER PRIMARY KEY, line, col, name, name_key, mark, salted, hashed, secret, extra);
		CREATE TABLE skipped (number INTEGER PRIMARY KEY, holder)`)
	if err != nil {
		return err
	}
	entries := run.scratch.Inserter("entries", "line", "col", "name", "name_key", "mark", "salted", "hashed", "secret", "extra")
	err = tutorial.Read(file, func(entry tutorial.Account) error {
		run.report.Total++
		secret := entry.Password
		if entry.Hashed {
			secret = password.Tutorial{Scheme: run.options.Scheme, Digest: entry.Password, Salt: entry.Salt}.Encode()
		}
		// The mark knows an entry again by its name and salt, and holds nothing of its password.
		mark := digest(entry.Name + "\x00" + entry.Salt)
		return entries.Add(ctx, entry.Line, entry.Column, entry.Name, names.Key(entry.Name), mark, entry.Salt != "", entry.Hashed, secret, entry.Extra)
	})
	if err != nil {
		return err
	}
	return entries.Flush(ctx)
}

// hashPlainText is the slow part, so it runs before the transaction opens.
func (run *importer) hashPlainText(ctx context.Context) error {
	type plain struct {
		number int64
		secret string
	}
	for done, after := 0, int64(0); done < run.report.PlainText; {
		batch, err := database.All(ctx, run.scratch, func(row database.Row) (p plain, err error) {
			err = row.Scan(&p.number, &p.secret)
			return p, err
		}, `SELECT number, secret FROM entries WHERE number > $1 AND NOT hashed AND `+newcomer+` ORDER BY number LIMIT $2`, after, 8*run.hasher.Workers())
		if err != nil {
			return err
		}
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(run.hasher.Workers())
		for _, p := range batch {
			group.Go(func() error {
				hash, err := run.hasher.Hash(ctx, p.secret)
				if err == nil {
					_, err = run.scratch.Exec(ctx, `UPDATE entries SET secret = $2 WHERE number = $1`, p.number, hash)
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		done, after = done+len(batch), batch[len(batch)-1].number
		run.options.Progress("hashing", done, run.report.PlainText)
	}
	return nil
}

// write adds rows in the order of their indexes. In any other, each costs a page
// read and a page write, once an index outgrows the database's cache.
func (run *importer) write(ctx context.Context, tx *database.Tx) error {
	before, err := database.Column[int64](tx.QueryRow(ctx, `SELECT coalesce(max(id), 0) FROM accounts`))
	if err != nil {
		return err
	}
	accounts := tx.Inserter("accounts", "name", "name_key", "password_hash", "device_key", "extra", "created_at", "seen_at")
	now, done := run.now().UnixMicro(), 0
	err = database.Each(ctx, run.scratch, func(row database.Row) error {
		var name, key, hash, extra string
		if err := row.Scan(&name, &key, &hash, &extra); err != nil {
			return err
		}
		done++
		run.options.Progress("writing", done, run.report.Imported)
		return accounts.Add(ctx, name, key, hash, randomKey(), extra, now, now)
	}, `SELECT name, name_key, secret, extra FROM entries WHERE `+newcomer+` ORDER BY name_key`)
	if err == nil {
		err = accounts.Flush(ctx)
	}
	if err == nil {
		// The time leaves out those who registered meanwhile, and have their characters.
		_, err = tx.Exec(ctx, `INSERT INTO characters (id, account_id, name, name_key, chosen, created_at)
			SELECT id, id, name, name_key, TRUE, created_at FROM accounts WHERE id > $1 AND created_at = $2 ORDER BY id`, before, now)
	}
	if err != nil {
		return err
	}
	marks := tx.Inserter("imported_names", "name_hash")
	err = database.Each(ctx, run.scratch, func(row database.Row) error {
		mark, err := database.Column[[]byte](row)
		if err != nil {
			return err
		}
		return marks.Add(ctx, mark)
	}, `SELECT mark FROM entries WHERE `+newcomer+` ORDER BY mark`)
	if err != nil {
		return err
	}
	return marks.Flush(ctx)
}

const hasOldHash = `password_hash LIKE '` + password.TutorialPrefix + `%'`

// CountOldHashes counts the imported accounts that have not logged in since.
func (s *Store) CountOldHashes(ctx context.Context) (int64, error) {
	return database.Column[int64](s.db.QueryRow(ctx, `SELECT count(*) FROM accounts WHERE `+hasOldHash))
}

// ExpireOldHashes erases those accounts' hashes, and returns how many. The
// accounts stay, and need a new password.
func (s *Store) ExpireOldHashes(ctx context.Context) (int64, error) {
	return s.db.Exec(ctx, `UPDATE accounts SET password_hash = $1 WHERE `+hasOldHash, expiredHash)
}
