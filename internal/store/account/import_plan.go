package account

import (
	"context"
	"maps"
	"strings"

	"github.com/tickhall/tickhall/internal/store/account/tutorial"
	"github.com/tickhall/tickhall/internal/store/database"
)

// entriesPerLookup is how many names one query asks the database about.
const entriesPerLookup = 100

// candidate is an entry, as far as deciding on it needs.
type candidate struct {
	tutorial.Place
	number    int64
	name, key string
	mark      []byte
	hashed    bool
}

// planner decides on the entries in the order of their keys, so that those which compete for a name come together.
type planner struct {
	*importer
	skipped *database.Inserter
	// key is the last that was seen, holder is who has it, and spellings are the entries that wanted it.
	key, holder string
	spellings   map[string]tutorial.Place
}

// plan fills the table skipped and the report. A skipped entry that has no holder was imported before.
func (run *importer) plan(ctx context.Context) error {
	p := planner{importer: run, skipped: run.scratch.Inserter("skipped", "number", "holder")}
	var batch []candidate
	err := database.Each(ctx, run.scratch, func(row database.Row) error {
		var c candidate
		if err := row.Scan(&c.number, &c.Line, &c.Column, &c.name, &c.key, &c.mark, &c.hashed); err != nil {
			return err
		}
		if batch = append(batch, c); len(batch) < entriesPerLookup {
			return nil
		}
		defer func() { batch = batch[:0] }()
		return p.decide(ctx, batch)
	}, `SELECT number, line, col, name, name_key, mark, hashed FROM entries ORDER BY name_key, number`)
	if err == nil && len(batch) > 0 {
		err = p.decide(ctx, batch)
	}
	if err == nil {
		err = p.skipped.Flush(ctx)
	}
	if err != nil {
		return err
	}
	return run.listSkipped(ctx)
}

func (p *planner) decide(ctx context.Context, batch []candidate) error {
	holders, err := p.lookUp(ctx, `SELECT name_key, name FROM accounts WHERE name_key`, batch, func(c candidate) any { return c.key })
	if err != nil {
		return err
	}
	characters, err := p.lookUp(ctx, `SELECT name_key, name FROM characters WHERE name_key`, batch, func(c candidate) any { return c.key })
	if err != nil {
		return err
	}
	maps.Copy(holders, characters)
	marks, err := p.lookUp(ctx, `SELECT name_hash, '' FROM imported_names WHERE name_hash`, batch, func(c candidate) any { return c.mark })
	if err != nil {
		return err
	}
	for _, c := range batch {
		if c.key != p.key || p.spellings == nil {
			p.key, p.holder, p.spellings = c.key, holders[c.key], map[string]tutorial.Place{}
		}
		if first, twice := p.spellings[c.name]; twice {
			return tutorial.Duplicate(c.name, first, c.Place)
		}
		p.spellings[c.name] = c.Place
		switch _, imported := marks[string(c.mark)]; {
		case imported:
			p.report.AlreadyImported++
			err = p.skipped.Add(ctx, c.number, "")
		case p.holder != "":
			err = p.skipped.Add(ctx, c.number, p.holder)
		default:
			p.holder = c.name
			if p.report.Imported++; !c.hashed {
				p.report.PlainText++
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// lookUp ends a query of two columns with IN and a value of each candidate, and maps the first column to the second.
func (p *planner) lookUp(ctx context.Context, query string, batch []candidate, value func(candidate) any) (map[string]string, error) {
	placeholders, values := make([]string, len(batch)), make([]any, len(batch))
	for i, c := range batch {
		placeholders[i], values[i] = p.db.Placeholder(i+1), value(c)
	}
	found := map[string]string{}
	return found, database.Each(ctx, p.db, func(row database.Row) error {
		var from, to string
		err := row.Scan(&from, &to)
		found[from] = to
		return err
	}, query+` IN (`+strings.Join(placeholders, ", ")+`)`, values...)
}

func (run *importer) listSkipped(ctx context.Context) error {
	return database.Each(ctx, run.scratch, func(row database.Row) error {
		var entry Collision
		err := row.Scan(&entry.Name, &entry.Line, &entry.With)
		if entry.With == "" {
			run.report.MatchedByName = append(run.report.MatchedByName, entry.Name)
		} else {
			run.report.Collisions = append(run.report.Collisions, entry)
		}
		return err
	}, `SELECT name, line, holder FROM skipped JOIN entries USING (number) WHERE holder <> '' OR NOT salted ORDER BY number`)
}
