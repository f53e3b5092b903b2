package gametest

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/gameserver/internal/seat"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

// recordStore is the records of a store, and who holds them or waits for them.
type recordStore struct {
	stored  map[string]service.Record
	holders map[string]*ledger
	claims  []recordClaim
}

type recordClaim struct {
	ledger  *ledger
	keys    []string
	isEnded func() error
	done    func([]service.Record, error)
}

func addRecords(s *store) {
	s.records = recordStore{stored: map[string]service.Record{}, holders: map[string]*ledger{}}
	service.ReadRecord.Handle(s.mux, func(_ context.Context, key string) (service.Record, error) { return s.records.read(key), nil })
	service.ListRecords.Handle(s.mux, func(_ context.Context, wanted service.RecordRange) (page service.RecordPage, _ error) {
		for _, key := range slices.Sorted(maps.Keys(s.records.stored)) {
			isWanted := strings.HasPrefix(key, wanted.Prefix) && key > wanted.After && !strings.HasPrefix(key, service.ReservedRecords)
			if isWanted && !page.Add(s.records.stored[key], wanted.Limit) {
				break
			}
		}
		return page, nil
	})
	counters := map[string]int64{}
	fold(s, service.Additions, func(addition service.Addition) { counters[addition.Key] = addition.To(counters[addition.Key]) })
	service.ReadCounter.Handle(s.mux, func(_ context.Context, key string) (int64, error) { return counters[key], nil })
}

func (s *recordStore) read(key string) service.Record {
	record := s.stored[key]
	record.Key = key
	return record
}

func (l *ledger) TakeRecords(ctx context.Context, keys []string, done func([]service.Record, error)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.records.claims = append(l.records.claims, recordClaim{l, keys, ctx.Err, done})
	l.records.grant()
}

func (s *recordStore) commit(batch seat.Batch) {
	for key, record := range batch.Records {
		if s.stored[key] = record; len(record.Value) == 0 {
			delete(s.stored, key)
		}
	}
	for _, key := range batch.ReleaseRecords {
		delete(s.holders, key)
	}
	s.grant()
}

// releaseAll frees the records of a room that has ended.
func (s *recordStore) releaseAll(of *ledger) {
	maps.DeleteFunc(s.holders, func(_ string, holder *ledger) bool { return holder == of })
	s.grant()
}

// grant serves the claims whose records are free, oldest first.
func (s *recordStore) grant() {
	s.claims = slices.DeleteFunc(s.claims, func(claim recordClaim) bool {
		if err := claim.isEnded(); err != nil {
			claim.done(nil, err)
			return true
		}
		if slices.ContainsFunc(claim.keys, func(key string) bool { return s.holders[key] != nil }) {
			return false
		}
		var granted []service.Record
		for _, key := range claim.keys {
			s.holders[key], granted = claim.ledger, append(granted, s.read(key))
		}
		claim.done(granted, nil)
		return true
	})
}
