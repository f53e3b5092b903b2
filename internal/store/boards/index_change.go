package boards

import (
	"bytes"
	"context"

	"github.com/tickhall/tickhall/internal/store/database"
)

// moves holds, for each period, rows of a place and 1 if a score came there or -1 if one went.
type moves map[int64]table

func (m moves) add(period int64, at place, change int) {
	m[period] = append(m[period], []any{at, change})
}

// count brings the spans up to date with the table of scores.
func (m moves) count(ctx context.Context, tx *database.Tx) error {
	for period, rows := range m {
		if err := (index{tx, period}).count(ctx, rows.json()); err != nil {
			return err
		}
	}
	return nil
}

// An upsert has no join that Postgres could plan badly while a new period has no statistics.
const (
	insertSpans = `INSERT INTO score_spans (period_id, height, place, size) SELECT CAST($2 AS BIGINT), CAST($3 AS BIGINT), `
	orSetSize   = ` ON CONFLICT (period_id, height, place) DO UPDATE SET size = excluded.size`
)

func (x index) count(ctx context.Context, moved string) (err error) {
	var touched [top + 1][]span
	for height := 1; height <= top; height++ {
		touched[height], err = database.All(ctx, x.tx, scanSpan, insertSpans+`start, sum(change) FROM (
			SELECT change, (SELECT s.place FROM score_spans s WHERE s.period_id = $2 AND s.height = $3 AND s.place <= given.place
				ORDER BY s.place DESC LIMIT 1) AS start
			FROM `+given(x.tx, "place", "change")+`) AS found
			GROUP BY start HAVING sum(change) <> 0`+orSetSize+` + score_spans.size RETURNING place, size`, moved, x.period, height)
		if err != nil {
			return err
		}
	}
	for height, spans := range touched {
		for _, s := range spans {
			if s.size > spanLimits[height] || isSparse(height, s) {
				if err := x.balance(ctx, height, s.place); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func isSparse(height int, s span) bool { return s.size < spanLimits[height]/8 }

// before returns the last span of a height that starts before a place.
func (x index) before(ctx context.Context, height int, at place) (span, error) {
	return scanSpan(x.tx.QueryRow(ctx, `SELECT place, size FROM score_spans WHERE period_id = $1 AND height = $2 AND place < $3
		ORDER BY place DESC LIMIT 1`, x.period, height, []byte(at)))
}

// balance joins the span that holds a place to the one before if it is sparse, and splits it if it is too large.
func (x index) balance(ctx context.Context, height int, at place) error {
	s, err := x.before(ctx, height, at.next())
	if err == nil && isSparse(height, s) {
		s, err = x.join(ctx, height, s)
	}
	if err != nil || s.size <= spanLimits[height] {
		return err
	}
	return x.split(ctx, height, s)
}

// join leaves a span alone if a higher one starts with it.
func (x index) join(ctx context.Context, height int, s span) (_ span, err error) {
	parent := span{place: firstPlace}
	if height < top {
		parent, err = x.before(ctx, height+1, s.place.next())
	}
	if err != nil || bytes.Equal(parent.place, s.place) {
		return s, err
	}
	joined, err := x.before(ctx, height, s.place)
	if err != nil {
		return s, err
	}
	joined.size += s.size
	_, err = x.tx.Exec(ctx, `DELETE FROM score_spans WHERE period_id = $1 AND height = $2 AND place = $3`, x.period, height, []byte(s.place))
	if err == nil {
		err = x.put(ctx, height, joined)
	}
	if err == nil && height > 1 {
		err = x.balance(ctx, height-1, s.place)
	}
	return joined, err
}

func (x index) split(ctx context.Context, height int, s span) error {
	end, err := database.Column[[]byte](x.tx.QueryRow(ctx, `SELECT coalesce((SELECT place FROM score_spans
		WHERE period_id = $1 AND height = $2 AND place > $3 ORDER BY place LIMIT 1), $4)`, x.period, height, []byte(s.place), []byte(lastPlace)))
	if err != nil {
		return err
	}
	children, err := x.spans(ctx, height-1, s.place, end)
	if err != nil {
		return err
	}
	pieces, left, limit := []span{{place: s.place}}, s.size, spanLimits[height]
	for _, child := range children {
		if pieces[len(pieces)-1].size >= limit/2 && left >= limit/4 {
			pieces = append(pieces, span{place: child.place})
		}
		pieces[len(pieces)-1].size += child.size
		left -= child.size
	}
	return x.put(ctx, height, pieces...)
}

func (x index) put(ctx context.Context, height int, spans ...span) error {
	rows := make(table, len(spans))
	for i, s := range spans {
		rows[i] = []any{s.place, s.size}
	}
	_, err := x.tx.Exec(ctx, insertSpans+`place, size FROM `+given(x.tx, "place", "size")+` WHERE TRUE`+orSetSize, rows.json(), x.period, height)
	return err
}
