package records

import (
	"context"
	"unicode"

	"github.com/tickhall/tickhall/internal/protocol/fault"
	"github.com/tickhall/tickhall/internal/protocol/literal"
	"github.com/tickhall/tickhall/internal/protocol/service"
	"github.com/tickhall/tickhall/internal/store/database"
)

// Shown is a record as operators read it. A list leaves Value out.
type Shown struct {
	Key     string `json:"key"`
	Version int64  `json:"version"`
	Public  bool   `json:"public"`
	Bytes   int    `json:"bytes"`
	Value   string `json:"value,omitempty"`
}

func shown(record service.Record) Shown {
	return Shown{Key: record.Key, Version: record.Version, Public: record.Public, Bytes: len(record.Value)}
}

func notFound(key string) error { return fault.RecordNotFound.New("there is no record %.80q", key) }

// Show returns one record, or fails with fault.RecordNotFound.
func Show(ctx context.Context, q database.Querier, key string) (Shown, error) {
	record, err := Read(ctx, q, key)
	if err == nil && len(record.Value) == 0 {
		err = notFound(key)
	}
	one := shown(record)
	one.Value = literal.FormatEncoded(record.Value)
	return one, err
}

// ShowPage is [List] for operators.
func ShowPage(ctx context.Context, q database.Querier, wanted service.RecordRange) (listed []Shown, next string, err error) {
	page, err := List(ctx, q, wanted, ForOperators)
	listed = make([]Shown, len(page.Records))
	for i, record := range page.Records {
		listed[i] = shown(record)
	}
	return listed, page.Next, err
}

// Counter is a counter that is not zero. Its value is text in JSON, which would round a large one.
type Counter struct {
	Key   string `json:"key"`
	Value int64  `json:"value,string"`
}

// ShowCounters is [ShowPage] for counters.
func ShowCounters(ctx context.Context, q database.Querier, wanted service.RecordRange) (listed []Counter, next string, err error) {
	if err := wanted.Check(); err != nil {
		return nil, "", err
	}
	listed, err = database.All(ctx, q, func(row database.Row) (c Counter, err error) {
		err = row.Scan(&c.Key, &c.Value)
		return c, err
	}, `SELECT key, value FROM counters WHERE key >= $1 AND key <> $2 AND key < $3 ORDER BY key LIMIT $4`,
		max(wanted.Prefix, wanted.After), wanted.After, wanted.Prefix+string(unicode.MaxRune), service.MaxRecordsInPage+1)
	if len(listed) > service.MaxRecordsInPage {
		listed = listed[:service.MaxRecordsInPage]
		next = listed[len(listed)-1].Key
	}
	return append([]Counter{}, listed...), next, err
}
