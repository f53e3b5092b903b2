package boards

import (
	"context"

	"github.com/tickhall/tickhall/internal/store/database"
)

// top is the height of the largest spans. Height 0 is the scores themselves.
const top = 2

// spanLimits are the most scores in a span of each height.
var spanLimits = [top + 1]int64{1, 256, 16384}

// index is a period's counted B-tree. Its places are cut into spans, each with a count,
// and a span starts where one of the height below does. So a rank is three short sums.
type index struct {
	tx     *database.Tx
	period int64
}

type span struct {
	place place
	size  int64
}

func scanSpan(row database.Row) (s span, err error) {
	err = row.Scan((*[]byte)(&s.place), &s.size)
	return s, err
}

// spans lists those of a height that start at from or later, and before to.
func (x index) spans(ctx context.Context, height int, from, to place) ([]span, error) {
	const within = `period_id = $1 AND place >= $2 AND place < $3 ORDER BY place`
	if height == 0 {
		return database.All(ctx, x.tx, scanSpan, `SELECT place, 1 FROM scores WHERE banned = FALSE AND `+within, x.period, []byte(from), []byte(to))
	}
	return database.All(ctx, x.tx, scanSpan, `SELECT place, size FROM score_spans WHERE height = $4 AND `+within, x.period, []byte(from), []byte(to), height)
}

func (x index) size(ctx context.Context) (int64, error) {
	return database.Column[int64](x.tx.QueryRow(ctx,
		`SELECT CAST(coalesce(sum(size), 0) AS BIGINT) FROM score_spans WHERE period_id = $1 AND height = $2`, x.period, top))
}

// ahead counts the scores that rank before the one at a place.
func (x index) ahead(ctx context.Context, of place) (count int64, err error) {
	from := firstPlace
	for height := top; height >= 0; height-- {
		spans, err := x.spans(ctx, height, from, of.next())
		if err != nil {
			return 0, err
		}
		for i, s := range spans {
			if from = s.place; i < len(spans)-1 {
				count += s.size
			}
		}
	}
	return count, nil
}

// seek returns where to start, and how many scores to pass over there, to pass over skip in all.
func (x index) seek(ctx context.Context, skip int64) (from place, rest int64, err error) {
	from, to := firstPlace, lastPlace
	for height := top; height > 0 && skip > 0; height-- {
		spans, err := x.spans(ctx, height, from, to)
		if err != nil {
			return nil, 0, err
		}
		for i := 1; i < len(spans); i++ {
			if skip < spans[i-1].size {
				to = spans[i].place
				break
			}
			from, skip = spans[i].place, skip-spans[i-1].size
		}
	}
	return from, skip, nil
}
