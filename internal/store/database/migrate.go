package database

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/pressly/goose/v3"

	"github.com/tickhall/tickhall/migrations"
)

const (
	versionTable = "goose_db_version"
	// migrationLock is Tickhall's key among Postgres' advisory locks.
	migrationLock = 0x7469636b68616c6c
)

// Migration is one step of the schema.
type Migration struct {
	Version int64  `json:"version"`
	Name    string `json:"name"`
	Applied bool   `json:"applied"`
}

// Schema is what a database has, beside what this program knows.
type Schema struct {
	// Version is the last migration applied, or zero in a new database.
	Version    int64       `json:"version"`
	Latest     int64       `json:"latest"`
	Migrations []Migration `json:"migrations"`
}

// Schema reads the schema's version. It changes nothing.
func (db *DB) Schema(ctx context.Context) (Schema, error) {
	var schema Schema
	query := `SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1`
	if db.postgres {
		query = `SELECT to_regclass($1) IS NOT NULL`
	}
	versioned, err := Column[bool](db.QueryRow(ctx, query, versionTable))
	if err == nil && versioned {
		err = db.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM `+versionTable).Scan(&schema.Version)
	}
	if err != nil {
		return schema, fmt.Errorf("read the schema version of the %s: %w", db, err)
	}
	provider, err := db.provider()
	if err != nil {
		return schema, err
	}
	for _, source := range provider.ListSources() {
		schema.Latest = source.Version
		schema.Migrations = append(schema.Migrations, migrationOf(source, source.Version <= schema.Version))
	}
	return schema, nil
}

// CheckSchema fails, and says what to do, unless the schema is the one that this program knows.
func (db *DB) CheckSchema(ctx context.Context) error {
	schema, err := db.knownSchema(ctx)
	if err == nil && schema.Version < schema.Latest {
		return fmt.Errorf("the %s has schema version %d, and this tickhall needs %d; run \"tickhall migrate up\" on it",
			db, schema.Version, schema.Latest)
	}
	return err
}

func (db *DB) knownSchema(ctx context.Context) (Schema, error) {
	schema, err := db.Schema(ctx)
	if err == nil && schema.Version > schema.Latest {
		err = fmt.Errorf("the %s has schema version %d, newer than the %d that this tickhall knows; "+
			"upgrade tickhall, or run \"tickhall migrate down\" with the newer one", db, schema.Version, schema.Latest)
	}
	return schema, err
}

// MigrateUp applies every pending migration and returns them. Any number of
// processes may call it at once.
func (db *DB) MigrateUp(ctx context.Context) (applied []Migration, err error) {
	err = db.migrate(ctx, func(provider *goose.Provider, _ Schema) error {
		results, err := provider.Up(ctx)
		for _, result := range results {
			applied = append(applied, migrationOf(result.Source, true))
		}
		return err
	})
	return applied, err
}

// MigrateIfNew creates the schema in a new database, and is CheckSchema for any
// other, whose older schema may be in use by running servers.
func (db *DB) MigrateIfNew(ctx context.Context) error {
	if db.CheckSchema(ctx) == nil {
		return nil
	}
	return db.migrate(ctx, func(provider *goose.Provider, schema Schema) error {
		if schema.Version > 0 {
			return db.CheckSchema(ctx)
		}
		_, err := provider.Up(ctx)
		return err
	})
}

// MigrateDown undoes the last migration and returns it. Unless loseData is set,
// it refuses to drop a table that holds data.
func (db *DB) MigrateDown(ctx context.Context, loseData bool) (undone Migration, err error) {
	err = db.migrate(ctx, func(provider *goose.Provider, schema Schema) error {
		if schema.Version == 0 {
			return fmt.Errorf("the %s has no migration to undo", db)
		}
		if !loseData {
			if err := db.checkUndoLosesNothing(ctx, schema.Version); err != nil {
				return err
			}
		}
		result, err := provider.Down(ctx)
		if err == nil {
			undone = migrationOf(result.Source, false)
		}
		return err
	})
	return undone, err
}

func (db *DB) migrate(ctx context.Context, step func(*goose.Provider, Schema) error) error {
	return db.holdMigrationLock(ctx, func() error {
		schema, err := db.knownSchema(ctx)
		if err != nil {
			return err
		}
		provider, err := db.provider()
		if err != nil {
			return err
		}
		// Also after a failure, since the steps before it stay.
		return cmp.Or(step(provider, schema), db.HideFromDataAPI(ctx))
	})
}

// holdMigrationLock uses locks that end with their process, so a crash leaves none behind.
func (db *DB) holdMigrationLock(ctx context.Context, work func() error) error {
	if db.postgres {
		return db.transact(ctx, db.writes, nil, func(tx *Tx) error {
			if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
				return err
			}
			return work()
		})
	}
	// The write lock of a second, empty database is a file lock on every system.
	lock, err := sqlitePool(db.file+".lock", 1)
	if err != nil {
		return err
	}
	return errors.Join(db.transact(ctx, lock, nil, func(*Tx) error { return work() }), lock.Close())
}

func (db *DB) provider() (*goose.Provider, error) {
	if db.postgres {
		return goose.NewProvider(goose.DialectPostgres, db.writes, migrations.Files, goose.WithDisableGlobalRegistry(true))
	}
	files, err := forSQLite(migrations.Files)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, db.writes, files, goose.WithDisableGlobalRegistry(true))
}

// forSQLite rewrites the two types that SQLite spells differently.
func forSQLite(files fs.FS) (fs.FS, error) {
	names, err := fs.Glob(files, "*.sql")
	if err != nil {
		return nil, err
	}
	rewritten := fstest.MapFS{}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		text = bytes.ReplaceAll(text, []byte("BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"), []byte("INTEGER PRIMARY KEY AUTOINCREMENT"))
		// SQLite sorts text by its bytes anyway.
		text = bytes.ReplaceAll(text, []byte(` COLLATE "C"`), nil)
		rewritten[name] = &fstest.MapFile{Data: bytes.ReplaceAll(text, []byte("BYTEA"), []byte("BLOB"))}
	}
	return rewritten, nil
}

func migrationOf(source *goose.Source, applied bool) Migration {
	return Migration{Version: source.Version, Name: path.Base(source.Path), Applied: applied}
}
