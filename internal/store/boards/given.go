package boards

import (
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// place sorts a period's scores, best first: by score, then by when it was reached, then by arrival.
// It is one value, since Postgres bounds a scan by only the first column of a row comparison,
// and so would read all equal scores.
type place []byte

const placeSize = 24

// The places before and after those of all scores.
var (
	firstPlace = place{0}
	lastPlace  = place(strings.Repeat("\xff", placeSize+1))
)

func placeOf(b service.Board, kept service.Kept, arrival int64) place {
	order := ^kept.Score
	if lowestFirst(b) {
		order = kept.Score
	}
	p := make(place, 0, placeSize)
	for _, part := range []int64{order, kept.ReachedAt, arrival} {
		p = binary.BigEndian.AppendUint64(p, uint64(part)^1<<63) //nolint:gosec // With its sign flipped, it sorts as bytes do.
	}
	return p
}

func (p place) reachedAt() int64 {
	return int64(binary.BigEndian.Uint64(p[8:]) ^ 1<<63) //nolint:gosec // It undoes placeOf.
}

// next is the first value that sorts after p.
func (p place) next() place { return append(slices.Clip(p), 0) }

// MarshalText is for a table's JSON.
func (p place) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, p), nil }

// table carries many rows to one statement, as JSON in its parameter $1.
type table [][]any

func (t table) json() string {
	text, _ := json.Marshal(t) // It holds only numbers and places.
	return string(text)
}

// given is the SQL that reads a table as "given". All its columns but "place" are integers.
func given(tx *database.Tx, columns ...string) string {
	elements, unhex := "json_each($1)", "unhex(value->>%d) AS %s"
	if tx.ForUpdate() != "" {
		elements, unhex = "jsonb_array_elements($1)", "decode(value->>%d, 'hex') AS %s"
	}
	selected := make([]string, len(columns))
	for i, name := range columns {
		format := "CAST(value->>%d AS BIGINT) AS %s"
		if name == "place" {
			format = unhex
		}
		selected[i] = fmt.Sprintf(format, i, name)
	}
	return "(SELECT " + strings.Join(selected, ", ") + " FROM " + elements + ") AS given"
}
