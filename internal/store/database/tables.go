package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// liveTables describe running servers, which rebuild them. They count as no data.
var liveTables = []string{
	"servers", "server_levels", "rooms", "tickets", "leases", "ledgers", "record_leases", "notices", "wrong_codes", "console_sessions", "watches",
	"pushes", "listening_gateways", "listeners", "presence_online", "searches", "search_members", "match_seats",
}

// rebuiltRows are those that a migration or a running server makes again, so that undoing the migration does not lose them.
var rebuiltRows = map[string]string{"characters": "id = account_id", "boards": "TRUE", "push_log": "TRUE"}

type table struct {
	name    string
	columns []column
}

type column struct {
	name, kind string
	generated  bool
}

// lastingTables is tablesOf without the liveTables.
func lastingTables(ctx context.Context, version int64) ([]table, error) {
	tables, err := tablesOf(ctx, version)
	return slices.DeleteFunc(tables, func(t table) bool { return slices.Contains(liveTables, t.name) }), err
}

// tablesOf lists the tables of a schema version, each after those that it
// refers to. It asks a scratch database, so it knows every migration's tables,
// and none of another program's.
func tablesOf(ctx context.Context, version int64) (tables []table, err error) {
	if version == 0 {
		return nil, nil
	}
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(1)
	scratch := &DB{reads: pool, writes: pool}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	provider, err := scratch.provider()
	if err == nil {
		_, err = provider.UpTo(ctx, version)
	}
	if err != nil {
		return nil, err
	}
	err = Each(ctx, scratch, func(row Row) error {
		var name string
		var c column
		if err := row.Scan(&name, &c.name, &c.kind, &c.generated); err != nil {
			return err
		}
		if len(tables) == 0 || tables[len(tables)-1].name != name {
			tables = append(tables, table{name: name})
		}
		last := &tables[len(tables)-1]
		last.columns = append(last.columns, c)
		return nil
	}, `SELECT t.name, c.name, c.type, c.pk > 0 AND t.sql LIKE '%AUTOINCREMENT%'
		FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name <> $1 ORDER BY t.rowid, c.cid`, versionTable)
	return tables, err
}

// withRows returns the names of the tables that hold rows, apart from those that meet their table's condition in spared.
func withRows(ctx context.Context, q Querier, tables []table, spared map[string]string) (names []string, err error) {
	for _, t := range tables {
		query := fmt.Sprintf(`SELECT EXISTS (SELECT 1 FROM %q WHERE NOT (%s))`, t.name, cmp.Or(spared[t.name], "FALSE"))
		filled, err := Column[bool](q.QueryRow(ctx, query))
		if err != nil {
			return nil, err
		}
		if filled {
			names = append(names, t.name)
		}
	}
	return names, nil
}

// checkUndoLosesNothing fails if undoing a version would drop a table that holds data.
func (db *DB) checkUndoLosesNothing(ctx context.Context, version int64) error {
	dropped, err := lastingTables(ctx, version)
	if err != nil {
		return err
	}
	kept, err := lastingTables(ctx, version-1)
	if err != nil {
		return err
	}
	for _, stays := range kept {
		dropped = slices.DeleteFunc(dropped, func(t table) bool { return t.name == stays.name })
	}
	filled, err := withRows(ctx, db, dropped, rebuiltRows)
	if len(filled) > 0 {
		err = fmt.Errorf(`undoing migration %d would delete the data in "%s"; take a backup, then add --lose-data`, version, strings.Join(filled, `", "`))
	}
	return err
}
