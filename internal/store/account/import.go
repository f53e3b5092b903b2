package account

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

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

// Collision is an entry that was left out because another account has its name.
type Collision struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	// With is how the other account spells the name.
	With string `json:"with"`
}

type newcomer struct {
	*tutorial.Account
	key, hash string
}

// Import adds the accounts of a tutorial file in one transaction.
func (s *Store) Import(ctx context.Context, file []byte, options ImportOptions) (ImportReport, error) {
	if options.Progress == nil {
		options.Progress = func(string, int, int) {}
	}
	entries, err := tutorial.Parse(file)
	if err != nil {
		return ImportReport{}, err
	}
	newcomers, report, err := s.planImport(ctx, entries)
	if report.DryRun = options.DryRun; err != nil || options.DryRun {
		return report, err
	}
	if err := s.hashNewcomers(ctx, newcomers, report.PlainText, options); err != nil {
		return report, err
	}
	marks := sortForIndexes(newcomers)
	err = s.db.Tx(ctx, func(tx *database.Tx) error { return s.insertNewcomers(ctx, tx, newcomers, marks, options) })
	if database.IsUniqueViolation(err) {
		err = errors.New("one of the names was taken while the import ran; run it again to see which")
	}
	return report, err
}

// importMark knows an entry again by its name and salt, and holds nothing of its password.
func importMark(entry *tutorial.Account) []byte { return digest(entry.Name + "\x00" + entry.Salt) }

func (s *Store) planImport(ctx context.Context, entries []tutorial.Account) ([]newcomer, ImportReport, error) {
	report := ImportReport{Total: len(entries), Collisions: []Collision{}}
	holders, marks := map[string]string{}, map[string]bool{}
	err := errors.Join(
		database.Each(ctx, s.db, func(row database.Row) error {
			var key, name string
			err := row.Scan(&key, &name)
			holders[key] = name
			return err
		}, `SELECT name_key, name FROM accounts`),
		database.Each(ctx, s.db, func(row database.Row) error {
			mark, err := database.Column[[]byte](row)
			marks[string(mark)] = true
			return err
		}, `SELECT name_hash FROM imported_names`))
	if err != nil {
		return nil, report, err
	}
	var newcomers []newcomer
	for i := range entries {
		entry := &entries[i]
		key := names.Key(entry.Name)
		switch holder, taken := holders[key]; {
		case marks[string(importMark(entry))]:
			report.AlreadyImported++
			if entry.Salt == "" {
				report.MatchedByName = append(report.MatchedByName, entry.Name)
			}
		case taken:
			report.Collisions = append(report.Collisions, Collision{Name: entry.Name, Line: entry.Line, With: holder})
		default:
			holders[key] = entry.Name
			newcomers = append(newcomers, newcomer{Account: entry, key: key})
			if !entry.Hashed {
				report.PlainText++
			}
		}
	}
	report.Imported = len(newcomers)
	return newcomers, report, nil
}

// hashNewcomers is the slow part, so it runs before the transaction opens.
func (s *Store) hashNewcomers(ctx context.Context, newcomers []newcomer, plainText int, options ImportOptions) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.hasher.Workers())
	var mu sync.Mutex
	done := 0
	for i := range newcomers {
		n := &newcomers[i]
		if n.Hashed {
			n.hash = password.Tutorial{Scheme: options.Scheme, Digest: n.Password, Salt: n.Salt}.Encode()
			continue
		}
		group.Go(func() (err error) {
			if n.hash, err = s.hasher.Hash(ctx, n.Password); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			done++
			options.Progress("hashing", done, plainText)
			return nil
		})
	}
	return group.Wait()
}

// sortForIndexes sorts the newcomers by name, and returns their marks sorted too. In any other
// order each row costs a page read and a page write, once an index outgrows the database's cache.
func sortForIndexes(newcomers []newcomer) (marks [][]byte) {
	for _, n := range newcomers {
		marks = append(marks, importMark(n.Account))
	}
	slices.SortFunc(marks, bytes.Compare)
	slices.SortFunc(newcomers, func(a, b newcomer) int { return strings.Compare(a.key, b.key) })
	return marks
}

func (s *Store) insertNewcomers(ctx context.Context, tx *database.Tx, newcomers []newcomer, marks [][]byte, options ImportOptions) error {
	accounts := tx.Inserter("accounts", "name", "name_key", "password_hash", "device_key", "extra", "created_at", "seen_at")
	imported := tx.Inserter("imported_names", "name_hash")
	now := s.now().UnixMicro()
	for i, n := range newcomers {
		if err := accounts.Add(ctx, n.Name, n.key, n.hash, randomKey(), n.Extra, now, now); err != nil {
			return err
		}
		if err := imported.Add(ctx, marks[i]); err != nil {
			return err
		}
		options.Progress("writing", i+1, len(newcomers))
	}
	if err := accounts.Flush(ctx); err != nil {
		return err
	}
	return imported.Flush(ctx)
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
