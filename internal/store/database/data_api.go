package database

import (
	"context"
	"fmt"
	"strings"
)

// dataAPIRoles are those as which Supabase answers whoever has a project's public key.
const dataAPIRoles = `('anon', 'authenticated')`

// HideFromDataAPI closes our tables to Supabase's web API, which by default may read and write every
// new table. It does nothing where those roles do not exist, and leaves all other roles their rights.
func (db *DB) HideFromDataAPI(ctx context.Context) error {
	if !db.postgres {
		return nil
	}
	roles, err := All(ctx, db, Column[string], `SELECT CAST(rolname AS TEXT) FROM pg_roles WHERE rolname IN `+dataAPIRoles)
	if err != nil || len(roles) == 0 {
		return err
	}
	schema, err := db.Schema(ctx)
	if err != nil {
		return err
	}
	tables, err := tablesOf(ctx, schema.Version)
	if err != nil {
		return err
	}
	for _, t := range append(tables, table{name: versionTable}) {
		if err := db.Tx(ctx, func(tx *Tx) error { return hideTable(ctx, tx, t.name, roles) }); err != nil {
			return fmt.Errorf("close the table %q to the roles %s; run \"tickhall migrate up\" as its owner: %w", t.name, strings.Join(roles, " and "), err)
		}
	}
	return nil
}

// hideTable adds row security to the revoking, since that outlasts a later grant on all tables.
func hideTable(ctx context.Context, tx *Tx, name string, roles []string) error {
	open, err := Column[bool](tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM pg_class WHERE oid = to_regclass($1) AND NOT relrowsecurity)`, name))
	if err != nil || !open {
		return err
	}
	_, err = tx.Exec(ctx, fmt.Sprintf(`
		ALTER TABLE %[1]q ENABLE ROW LEVEL SECURITY;
		REVOKE ALL ON %[1]q FROM %[2]s;
		DROP POLICY IF EXISTS tickhall ON %[1]q;
		CREATE POLICY tickhall ON %[1]q USING (current_user NOT IN %[3]s)`, name, strings.Join(roles, ", "), dataAPIRoles))
	return err
}
